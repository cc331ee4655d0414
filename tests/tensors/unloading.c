// A host that opens the library, uses it and closes it again is rid of it and of its threads.
#include <dirent.h>
#include <dlfcn.h>
#include <link.h>
#include <paddle/capi.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SKIP = 77, ROUNDS = 6, SIDE = 384 };

static const char path[] = ".libs/libpaddle_capi_shared.so";
static void *library;

#define CALL(function) (__extension__(__typeof__(function) *) dlsym(library, #function))

// So that the library is the last to be loaded next time, as in a host that has them already.
static bool keep_dependencies(void) {
  struct link_map *map = NULL;
  if (dlinfo(library, RTLD_DI_LINKMAP, &map) != 0) return false;
  for (map = map->l_next; map; map = map->l_next) {
    if (!dlopen(map->l_name, RTLD_LAZY | RTLD_NOLOAD)) return false;
  }
  return true;
}

static int thread_count(void) {
  DIR *tasks = opendir("/proc/self/task");
  int count = -2;
  while (tasks && readdir(tasks)) count++;
  if (tasks) closedir(tasks);
  return count;
}

// A thread may still be listed just after it has been joined.
static bool threads_fall_to(int count) {
  for (int ms = 0; ms < 20000 && thread_count() > count; ms++) usleep(1000);
  return thread_count() <= count;
}

static bool can_wrap(void) {
  int value = 0;
  paddle_tensor t = CALL(paddle_tensor_from_blob)(&value, NULL, 0, kPD_DTYPE_INT32, NULL);
  return CALL(paddle_tensor_destroy)(t) == kPD_NO_ERROR;
}

static bool can_make_machine(paddle_gradient_machine *machine) {
  paddle_builder b = NULL;
  bool made =
      !CALL(paddle_builder_create)(&b) && !CALL(paddle_builder_add_vector_input)(b, "x", SIDE) &&
      !CALL(paddle_builder_add_fc)(
          b, "y", "x", SIDE, &(paddle_fc_options){.activation = "sigmoid", .no_bias = true}) &&
      !CALL(paddle_gradient_machine_create_from_builder)(machine, b, false, false);
  return !CALL(paddle_builder_destroy)(b) && made;
}

// On zeros, in a batch that is large enough for the workers.
static bool can_run_machine(void) {
  paddle_gradient_machine machine = NULL;
  paddle_arguments args = CALL(paddle_arguments_create_none)();
  paddle_matrix m = CALL(paddle_matrix_create)(2 * (uint64_t)SIDE, SIDE, false);
  paddle_real last = 0;
  bool ran = can_make_machine(&machine) && !CALL(paddle_arguments_resize)(args, 1) &&
             !CALL(paddle_arguments_set_value)(args, 0, m) &&
             !CALL(paddle_gradient_machine_forward)(machine, args, args, false) &&
             !CALL(paddle_arguments_get_value)(args, 0, m) &&
             !CALL(paddle_matrix_get_element)(m, SIDE, SIDE - 1, &last);
  CALL(paddle_matrix_destroy)(m);
  CALL(paddle_arguments_destroy)(args);
  CALL(paddle_gradient_machine_destroy)(machine);
  return ran && last > (paddle_real)0.499 && last < (paddle_real)0.501;
}

// A fork handler that was left behind would crash here.
static bool can_fork(void) {
  int status = 1;
  pid_t child = fork();
  if (child == 0) _exit(0);
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static const char *use_and_close(bool keeps_dependencies) {
  int threads_before = thread_count();
  library = dlopen(path, RTLD_NOW);
  if (!library) return dlerror();
  if (keeps_dependencies && !keep_dependencies()) return "its dependencies cannot be kept";
  if (CALL(paddle_set_num_threads)(3) != kPD_NO_ERROR) return "it refuses three threads";
  int with_blas = thread_count();
  if (!can_wrap()) return "it cannot wrap";
  if (!can_run_machine()) return "it cannot run a machine";
  if (thread_count() <= with_blas) return "it starts no workers";
  if (dlclose(library) != 0 || dlopen(path, RTLD_LAZY | RTLD_NOLOAD)) return "it stays loaded";
  if (!threads_fall_to(keeps_dependencies ? with_blas : threads_before)) return "threads are left";
  return can_fork() ? NULL : "a fork fails";
}

// Each round has a thread of its own, which would crash at its end if the library had left it a
// destructor to call.
static void *run_round(void *round) {
  const char *fault = use_and_close(*(int *)round > ROUNDS / 2);
  if (fault) fprintf(stderr, "round %d: %s\n", *(int *)round, fault);
  return fault ? round : NULL;
}

int main(void) {
  if (access(path, F_OK) != 0) return SKIP;
  for (int round = 1; round <= ROUNDS; round++) {
    pthread_t thread;
    void *failed = NULL;
    if (pthread_create(&thread, NULL, run_round, &round) || pthread_join(thread, &failed) || failed)
      return 1;
  }
  return 0;
}
