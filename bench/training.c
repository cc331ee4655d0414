// Our trainers beside PyTorch. Each runs in a process of its own, and they take turns.
#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/bench.h"

typedef struct {
  pid_t pid;
  FILE *to, *from;
  char greeting[64];
  double seconds, first_cost, megabytes;
} worker;

static void end_worker(worker *w) {
  fclose(w->to);
  fclose(w->from);
  if (w->pid > 0) waitpid(w->pid, NULL, 0);
}

// Whether it got ready.
static bool start_worker(worker *w, const char *const *command) {
  int in[2], out[2];
  posix_spawn_file_actions_t actions;
  if (pipe2(in, O_CLOEXEC) || pipe2(out, O_CLOEXEC) || posix_spawn_file_actions_init(&actions))
    fail("no pipe");
  posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
  *w = (worker){.to = fdopen(in[1], "w"), .from = fdopen(out[0], "r"), .seconds = INFINITY};
  if (!w->to || !w->from) fail("no stream");
  if (posix_spawnp(&w->pid, command[0], &actions, NULL, (char *const *)command, environ))
    w->pid = 0;
  posix_spawn_file_actions_destroy(&actions);
  close(in[0]);
  close(out[1]);
  if (fgets(w->greeting, sizeof w->greeting, w->from)) return true;
  end_worker(w);
  return false;
}

static void run_round(worker *w, int round) {
  char line[96], *rest = NULL;
  fputc('\n', w->to);
  fflush(w->to);
  if (!fgets(line, sizeof line, w->from)) fail("a worker has ended");
  w->seconds = fmin(w->seconds, strtod(line, &rest));
  if (round == 0) w->first_cost = strtod(rest, NULL);
}

// The count in rusage would include this process, from before the exec.
static double peak_megabytes(const worker *w) {
  char text[128];
  snprintf(text, sizeof text, "/proc/%d/status", (int)w->pid);
  FILE *status = fopen(text, "r");
  if (!status) fail("cannot read %s", text);
  double kibibytes = NAN;
  while (fgets(text, sizeof text, status)) {
    if (strncmp(text, "VmHWM:", 6) == 0) kibibytes = strtod(text + 6, NULL);
  }
  fclose(status);
  return kibibytes * 1024 / 1e6;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
  (void)about, (void)kind, (void)place;
  return remove(path);
}

typedef struct {
  const char *model, *work;
  int rounds;
  double target;
} contest;

static void report(const contest *c, const worker *ours, const worker *peer) {
  printf("  %s: ours %.3f s, %.0f MB, first cost %.4f\n", c->work, ours->seconds, ours->megabytes,
         ours->first_cost);
  if (!peer) {
    printf("  not compared: set PYTHON to one that has PyTorch\n");
    return;
  }
  const char *version = peer->greeting + strlen("ready ");
  printf("  PyTorch %.*s: %.3f s, %.0f MB, first cost %.4f\n", (int)strcspn(version, "\n"), version,
         peer->seconds, peer->megabytes, peer->first_cost);
  // They ran the same steps from the same weights, and only rounding sets them apart.
  if (!(fabs(ours->first_cost / peer->first_cost - 1) < 0.01)) fail("the two trainers disagree");
  report_target("speed", peer->seconds / ours->seconds, ">=", c->target);
  report_target("share of its memory", ours->megabytes / peer->megabytes, "<=", 0.5);
}

static void hold(const contest *c) {
  char folder[] = "bench/training-XXXXXX";
  const char *python = getenv("PYTHON");
  worker both[2];
  if (!mkdtemp(folder)) fail("cannot make %s", folder);
  if (!start_worker(&both[0], (const char *[]){"bench/training_worker", c->model, folder, NULL})) {
    fail("set PADDLE_TEST_DATA to the folder that holds Fashion-MNIST");
  }
  size_t count =
      1 + start_worker(&both[1], (const char *[]){python ? python : "python3", TRAINING_PEER,
                                                  c->model, folder, NULL});
  for (int round = 0; round < c->rounds; round++) {
    for (size_t i = 0; i < count; i++) run_round(&both[i], round);
  }
  for (size_t i = 0; i < count; i++) {
    both[i].megabytes = peak_megabytes(&both[i]);
    end_worker(&both[i]);
  }
  nftw(folder, remove_entry, 2, FTW_DEPTH | FTW_PHYS);
  report(c, &both[0], count == 2 ? &both[1] : NULL);
}

void bench_training(double peak) {
  static const contest contests[] = {{"example", "an epoch of examples/train_mlp", 8, 3},
                                     {"mlp", "an MLP epoch", 8, 2.5},
                                     {"lenet", "a LeNet epoch", 3, 2},
                                     {"lstm", "an LSTM step", 8, 1.2}};
  (void)peak;
  printf("\nTraining beside eager PyTorch with fused Adam\n");
  for (size_t i = 0; i < COUNT_OF(contests); i++) hold(&contests[i]);
}
