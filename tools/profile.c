#include "tools/profile.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "net/list.h"
#include "tools/text.h"

typedef struct {
  const char *name;
  char type[64];
  double seconds;
} entry;

typedef struct {
  const pd_device_ops *device;
  entry *entries;  // for each layer, and then for the work around the layers
  size_t layer_count;
  double mark;
} profile;

double seconds_now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void charge(profile *p, size_t index) {
  // A failure of the device also fails the forward pass, which reports it.
  if (p->device) (void)p->device->synchronize();
  double now = seconds_now();
  p->entries[index].seconds += now - p->mark;
  p->mark = now;
}

// An input does no work of its own: the time before it went to checks and planning.
static void observe(void *context, const pd_node *node) {
  profile *p = context;
  charge(p, node->fed ? p->layer_count : node->position);
}

static int by_type(const void *a, const void *b) {
  return strcmp(((const entry *)a)->type, ((const entry *)b)->type);
}

static int slowest_first(const void *a, const void *b) {
  double first = ((const entry *)a)->seconds, second = ((const entry *)b)->seconds;
  return (first < second) - (first > second);
}

// Leaves an entry for each type, with no name.
static size_t sum_by_type(entry *entries, size_t count) {
  size_t types = 0;
  qsort(entries, count, sizeof *entries, by_type);
  for (size_t i = 0; i < count; i++) {
    if (types > 0 && by_type(&entries[types - 1], &entries[i]) == 0) {
      entries[types - 1].seconds += entries[i].seconds;
    } else {
      entries[types] = entries[i];
      entries[types++].name = "";
    }
  }
  qsort(entries, types, sizeof *entries, slowest_first);
  return types;
}

static void print_entries(const char *title, const entry *entries, size_t count, size_t runs) {
  double total = 0;
  size_t width = 0;
  for (size_t i = 0; i < count; i++) {
    total += entries[i].seconds;
    width = text_width(entries[i].type, width);
  }
  printf("\n%11s %7s  %s\n", "ms", "share", title);
  for (size_t i = 0; i < count; i++) {
    const entry *e = &entries[i];
    printf("%11.4f %6.1f%%  ", e->seconds * 1e3 / (double)runs, 100 * e->seconds / total);
    print_text(e->type, *e->name ? width : 0);
    if (*e->name) fputs("  ", stdout);
    print_text(e->name, 0);
    putchar('\n');
  }
}

// Fused layers go by the name of their convolution, which does the work.
static entry entry_for(const pd_step *step, double seconds) {
  entry e = {step->head->config->name, .seconds = seconds};
  snprintf(e.type, sizeof e.type, "%s%s%s%s", step->head->config->type, step->norm ? "+norm" : "",
           step->addend ? "+sum" : "", step->pooled ? "+pool" : "");
  return e;
}

static void print_tables(const profile *p, const pd_program *program, size_t runs) {
  size_t count = 0;
  for (size_t i = 0; i < program->count; i++) {
    const pd_step *step = &program->steps[i];
    if (step->node->fed || step->tail != step->node) continue;
    p->entries[count++] = entry_for(step, p->entries[i].seconds);
  }
  p->entries[count++] =
      (entry){"", "(planning, inputs, outputs)", p->entries[program->count].seconds};
  print_entries("by layer", p->entries, count, runs);
  print_entries("by type", p->entries, sum_by_type(p->entries, count), runs);
}

paddle_error print_profile(pd_machine *machine, const pd_arguments *batch, pd_arguments *results,
                           size_t runs) {
  const pd_subgraph *root = &pd_machine_graph(machine)->root;
  profile p = {.device = machine->run.backend->device, .layer_count = root->count};
  PD_TRY(PD_NEW_ARRAY(p.entries, root->count + 1));
  machine->run.observe = observe;
  machine->run.observer = &p;
  paddle_error error = kPD_NO_ERROR;
  p.mark = seconds_now();
  for (size_t i = 0; !error && i < runs; i++) {
    error = pd_machine_forward(machine, batch, results, false);
    charge(&p, root->count);
  }
  machine->run.observe = NULL;
  machine->run.observer = NULL;
  if (!error) print_tables(&p, &machine->program, runs);
  free(p.entries);
  return error;
}
