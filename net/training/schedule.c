#include "net/training/schedule.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "net/training/method.h"

const char *const pd_schedule_names[PD_RATE_SCHEDULES] = {
    "constant", "poly", "caffe_poly", "exp", "discexp", "linear", "manual", "pass_manual"};

// A number and the separator after it, which the end of the text may stand for.
static bool take_number(double *number, const char **text, char separator, locale_t plain) {
  char *end = NULL;
  *number = strtod_l(*text, &end, plain);
  if (end == *text || !isfinite(*number) || *number < 0) return false;
  end += strspn(end, " ");
  if (*end != separator && *end != '\0') return false;
  *text = *end ? end + 1 : end;
  return true;
}

static paddle_error parse_stages(pd_schedule *schedule, const char *text, locale_t plain) {
  const char *rest = text;
  do {
    pd_rate_stage stage;
    if (!take_number(&stage.limit, &rest, ':', plain) ||
        !take_number(&stage.factor, &rest, ',', plain)) {
      return PD_FAIL(kPD_OUT_OF_RANGE,
                     "the schedule's factors are \"%.200s\", and must be "
                     "\"limit:factor,limit:factor...\" with no negative number",
                     text);
    }
    PD_TRY(PD_LIST_RESERVE(schedule->stages, 1));
    schedule->stages.items[schedule->stages.count++] = stage;
  } while (*rest);
  return kPD_NO_ERROR;
}

static paddle_error read_stages(pd_schedule *schedule, const char *text) {
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  if (!plain) return PD_FAIL_ERRNO("the C locale cannot be opened");
  paddle_error error = parse_stages(schedule, text ? text : "", plain);
  freelocale(plain);
  return error;
}

static paddle_error check_constants(const pd_schedule *s) {
  bool is_exponential = s->kind == kPD_SCHEDULE_EXP || s->kind == kPD_SCHEDULE_DISCEXP;
  PD_TRY(pd_check_setting("a", s->a, s->kind == kPD_SCHEDULE_LINEAR ? -HUGE_VAL : 0, HUGE_VAL));
  PD_TRY(pd_check_setting("b", s->b, s->kind == kPD_SCHEDULE_POLY ? -HUGE_VAL : 0, HUGE_VAL));
  if ((s->kind == kPD_SCHEDULE_CAFFE_POLY && s->a == 0) || (is_exponential && s->b == 0)) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "%s is 0, and must be above 0", is_exponential ? "b" : "a");
  }
  return kPD_NO_ERROR;
}

paddle_error pd_schedule_init(pd_schedule *schedule, const paddle_updater_settings *settings) {
  PD_TRY(pd_check_setting("schedule", settings->schedule, 0, PD_RATE_SCHEDULES - 1));
  schedule->kind = settings->schedule;
  schedule->a = settings->schedule_a;
  schedule->b = settings->schedule_b;
  if (schedule->kind == kPD_SCHEDULE_CONSTANT) return kPD_NO_ERROR;
  if (schedule->kind == kPD_SCHEDULE_MANUAL || schedule->kind == kPD_SCHEDULE_PASS_MANUAL) {
    return read_stages(schedule, settings->schedule_factors);
  }
  paddle_error error = check_constants(schedule);
  if (error) pd_message_prefix("the schedule \"%s\"", pd_schedule_names[schedule->kind]);
  return error;
}

static double factor_at(const pd_schedule *schedule, double time) {
  size_t i = 0;
  while (i + 1 < schedule->stages.count && schedule->stages.items[i].limit < time) i++;
  return schedule->stages.items[i].factor;
}

double pd_scheduled_rate(const pd_schedule *schedule, double rate, uint64_t samples,
                         uint64_t pass) {
  double a = schedule->a, b = schedule->b, n = (double)samples;
  switch (schedule->kind) {
    case kPD_SCHEDULE_CONSTANT: break;
    case kPD_SCHEDULE_POLY: return rate * pow(1 + a * n, -b);
    case kPD_SCHEDULE_CAFFE_POLY: return n > a ? 0 : rate * pow(1 - n / a, b);
    case kPD_SCHEDULE_EXP: return rate * pow(a, n / b);
    case kPD_SCHEDULE_DISCEXP: return rate * pow(a, floor(n / b));
    case kPD_SCHEDULE_LINEAR: return fmax(rate - a * n, b);
    case kPD_SCHEDULE_MANUAL: return rate * factor_at(schedule, n);
    case kPD_SCHEDULE_PASS_MANUAL: return rate * factor_at(schedule, (double)pass);
  }
  return rate;
}
