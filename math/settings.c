#include "math/settings.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "math/formulas/random.h"

static const pd_settings defaults = {
    .pool_limit_size = 536870912, .trainer_count = 1, .beam_size = 1, .seed = 1};

static pd_settings published;
static const pd_settings *_Atomic current = &defaults;
static _Atomic uint64_t seeds_drawn;

const pd_settings *pd_settings_current(void) { return atomic_load(&current); }

bool pd_settings_are_published(void) { return pd_settings_current() != &defaults; }

static uint64_t seed_from_clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static _Thread_local const pd_settings *offered;

static void publish_offered(void) {
  if (pd_settings_are_published()) return;  // by the parent of a fork, at the last moment
  published = *offered;
  if (published.seed == 0) published.seed = seed_from_clock();
  atomic_store(&seeds_drawn, 0);
  atomic_store(&current, &published);
}

// The loser of a race waits, and the child of a fork does not wait for a thread that it lacks.
void pd_settings_publish(const pd_settings *settings) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  offered = settings;
  pthread_once(&once, publish_offered);
  offered = NULL;
}

static uint64_t seed_number(uint64_t key, uint64_t drawn) {
  return pd_random_mix(pd_random_mix(key) + drawn * PD_RANDOM_STEP);
}

uint64_t pd_next_seed(void) {
  return seed_number(pd_settings_current()->seed, atomic_fetch_add(&seeds_drawn, 1) + 1);
}

uint64_t pd_draw_seed(pd_seeds *seeds) {
  return seeds ? seed_number(seeds->key, ++seeds->drawn) : pd_next_seed();
}
