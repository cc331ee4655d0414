// The rules of docs/updaters.md for one weight at a time, in double precision.
#ifndef PD_TESTS_TRAINING_ORACLE_H
#define PD_TESTS_TRAINING_ORACLE_H

#include <paddle/updater.h>

typedef struct {
  paddle_learning_method method;
  double rate, momentum, l1, l2, clipping;
  unsigned period;  // 0 stands for 1
  bool lazy;
} oracle_rule;

typedef struct {
  double value, velocity, squares, other, factor;
  double sum;                 // since the caller last cleared it
  unsigned stepped, settled;  // the latest step with a gradient, and with decay
} oracle_weight;

// The methods' settings, unlike their defaults and one another.
#define ORACLE_RHO 0.8
#define ORACLE_BETA1 0.7
#define ORACLE_BETA2 0.9
#define ORACLE_EPSILON 0.01

// `step` counts from 1. A lazy weight is given only those steps that touch it.
void oracle_step(oracle_weight *w, const oracle_rule *rule, double gradient, unsigned step);
void oracle_catch_up(oracle_weight *w, const oracle_rule *rule, unsigned step);

#endif
