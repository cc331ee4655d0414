// How the learning rate changes in the course of a run.
#ifndef PD_NET_TRAINING_SCHEDULE_H
#define PD_NET_TRAINING_SCHEDULE_H

#include <paddle/updater.h>

#include "net/list.h"

enum { PD_RATE_SCHEDULES = kPD_SCHEDULE_PASS_MANUAL + 1 };

// As an OptimizationConfig has them.
extern const char *const pd_schedule_names[PD_RATE_SCHEDULES];

typedef struct {
  double limit, factor;
} pd_rate_stage;

typedef struct {
  paddle_rate_schedule kind;
  double a, b;
  PD_LIST(pd_rate_stage) stages;  // of a manual one: at least one
} pd_schedule;

// *schedule starts as zeros. Free stages.items, also after a failure.
paddle_error pd_schedule_init(pd_schedule *schedule, const paddle_updater_settings *settings);

double pd_scheduled_rate(const pd_schedule *schedule, double rate, uint64_t samples, uint64_t pass);

#endif
