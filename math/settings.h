// The process-wide settings that paddle_init's flags give.
#ifndef PD_MATH_SETTINGS_H
#define PD_MATH_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { PD_MISSING_FAIL, PD_MISSING_RANDOM, PD_MISSING_ZERO } pd_missing_strategy;

typedef struct {
  bool use_gpu;
  int gpu_id;
  uint64_t pool_limit_size;
  int trainer_count;
  int beam_size;  // of a maxid layer that sets none
  uint64_t seed;
  pd_missing_strategy missing_parameter;
  bool legacy_avg_pool;
} pd_settings;

// The defaults, until settings are published.
const pd_settings *pd_settings_current(void);

bool pd_settings_are_published(void);

// Only the first call has an effect. It restarts the series of seeds.
void pd_settings_publish(const pd_settings *settings);

uint64_t pd_next_seed(void);

// A series of seeds of its own, which these two numbers restore.
typedef struct {
  uint64_t key, drawn;
} pd_seeds;

// NULL stands for the process's series.
uint64_t pd_draw_seed(pd_seeds *seeds);

#endif
