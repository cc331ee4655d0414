// A save replaces the previous one whole or not at all, and leaves a user's own files alone.
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "tests/training/built.h"

// The small parameter comes first, so that a limit strikes between two files.
#define CONFIG   \
  DATA("x", 100) \
  LAYER("y", "fc", 100, WEIGHTED("x", "w") BIAS("b")) PARAMETER("b", 100) PARAMETER("w", 10000)
#define OTHER_CONFIG CONFIG LAYER("z", "addto", 100, INPUT("y"))

// On the CPU, since a child cannot use its parent's GPU.
static paddle_gradient_machine host_machine_of(const char *text) {
  paddle_gradient_machine machine = NULL;
  byte_span config = config_bytes(text);
  CHECK_OK(paddle_gradient_machine_create_for_training_from_buffer(&machine, config.data,
                                                                   config.size, false));
  return machine;
}

static paddle_gradient_machine host_machine(void) { return host_machine_of(CONFIG); }

static void put_text(const char *path) {
  FILE *file = fopen(path, "w");
  if (CHECK(file != NULL)) CHECK(fputs("mine", file) >= 0 && fclose(file) == 0);
}

static bool has_text(const char *path) {
  return same_bytes(pool_read(path), (byte_span){(unsigned char[]){"mine"}, 4});
}

static void kill_self(int signal_number) {
  (void)signal_number;
  raise(SIGKILL);
}

static paddle_error save_weight(paddle_gradient_machine machine) {
  paddle_matrix values = paddle_matrix_create_none();
  paddle_error error = paddle_gradient_machine_get_parameter_value(machine, 1, values);
  if (!error) error = paddle_matrix_save(values, "saved");
  paddle_matrix_destroy(values);
  return error;
}

// Beside those of save_as: a checkpoint, the full config, one for inference, and a weight.
static paddle_error save_in_form(char form, paddle_gradient_machine machine) {
  if (form == 'f') return paddle_gradient_machine_save_config(machine, "saved");
  if (form == 'i') return paddle_gradient_machine_save_inference_config(machine, "saved", NULL, 0);
  if (form == 'w') return save_weight(machine);
  if (form != 'c') return save_as(form, machine, "saved");
  paddle_updater updater = NULL;
  paddle_updater_settings settings;
  CHECK_OK(paddle_updater_settings_init(&settings, kPD_METHOD_ADAM));
  CHECK_OK(paddle_updater_create(&updater, machine, &settings));
  paddle_error error = paddle_updater_save_checkpoint(updater, "saved");
  paddle_updater_destroy(updater);
  return error;
}

// The write that passes the limit fails as on a full disk, or else gets the child killed.
static int status_of_limited_save(char form, paddle_gradient_machine machine, bool killed) {
  int status = 0;
  pid_t child = fork();
  if (child == 0) {
    signal(SIGXFSZ, killed ? kill_self : SIG_IGN);
    if (setrlimit(RLIMIT_FSIZE, &(struct rlimit){20000, 20000}) != 0) _exit(2);
    _exit(save_in_form(form, machine) != kPD_UNDEFINED_ERROR ||
          !strstr(paddle_last_error(), "too large"));
  }
  CHECK(child > 0 && waitpid(child, &status, 0) == child);
  return status;
}

static void a_full_disk_or_a_kill_leaves_the_previous_save(void) {
  paddle_gradient_machine machine = host_machine();
  for (const char *form = "dmtzc"; *form; form++) {
    const char *watched = *form == 'd' ? "saved/b" : "saved";
    name_row("form %c", *form);
    enter_scratch_folder();
    CHECK_OK(save_in_form(*form, machine));
    if (*form == 'd') put_text("saved/notes");
    if (*form == 'd') CHECK(mkdir("saved/logs", 0777) == 0);
    byte_span before = pool_read(watched);
    CHECK_OK(paddle_gradient_machine_randomize_param(machine));
    CHECK(status_of_limited_save(*form, machine, false) == 0);
    CHECK(entries_in_folder(".") == 1);
    int status = status_of_limited_save(*form, machine, true);
    CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    CHECK(same_bytes(pool_read(watched), before));
    if (*form == 'd') CHECK(entries_in_folder("saved") == 4 && has_text("saved/notes"));
    CHECK_OK(save_in_form(*form, machine));
    CHECK(!same_bytes(pool_read(watched), before));
    leave_scratch_folder();
  }
  paddle_gradient_machine_destroy(machine);
}

typedef enum { KILLED, FINISHED, UNTRACEABLE } save_end;

// Files change only in system calls, so a kill before each one reaches every state that they have.
static save_end kill_save_after(int calls, char form, paddle_gradient_machine machine) {
  pid_t child = fork();
  if (child == 0) {
    if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0) _exit(UNTRACEABLE);
    raise(SIGSTOP);
    _exit(save_in_form(form, machine) == kPD_NO_ERROR ? FINISHED : KILLED);
  }
  int status = 0;
  // It stops once for its signal, and then on the way into and out of each call.
  for (int stops = 0; waitpid(child, &status, 0) == child && WIFSTOPPED(status); stops++) {
    CHECK(stops > 2 * calls ? kill(child, SIGKILL) == 0
                            : ptrace(PTRACE_SYSCALL, child, NULL, NULL) == 0);
  }
  if (WIFSIGNALED(status) && CHECK(WTERMSIG(status) == SIGKILL)) return KILLED;
  CHECK(WIFEXITED(status) && WEXITSTATUS(status) != KILLED);
  return WEXITSTATUS(status) == UNTRACEABLE ? UNTRACEABLE : FINISHED;
}

typedef struct {
  byte_span first, second;
} saved_files;

static saved_files read_saved(char form) {
  return (saved_files){pool_read(form == 'd' ? "saved/b" : "saved"),
                       pool_read(form == 'd' ? "saved/w" : "saved")};
}

static bool is_saved(char form, saved_files want) {
  saved_files got = read_saved(form);
  return same_bytes(got.first, want.first) && same_bytes(got.second, want.second);
}

// Each round saves over whatever the kills before it have left.
static void kill_at_each_call(char form, const paddle_gradient_machine *machines) {
  saved_files files[2];
  for (size_t i = 0; i < 2; i++) {
    CHECK_OK(save_in_form(form, machines[i]));
    files[i] = read_saved(form);
  }
  CHECK(!is_saved(form, files[0]));
  size_t present = 1, changes = 0, kills = 0;
  save_end end = KILLED;
  for (int calls = 0; end == KILLED && CHECK(calls < 1000); calls++) {
    name_row("form %c, killed after %d system calls", form, calls);
    const void *mark = pool_mark();
    if (form == 'd') {
      put_text("saved/notes");
      mkdir("saved/logs", 0777);
      put_text("saved/logs/today");
    }
    end = kill_save_after(calls, form, machines[!present]);
    kills += end == KILLED;
    if (!is_saved(form, files[present])) {
      present = !present;
      changes++;
    }
    CHECK(is_saved(form, files[present]));
    if (form == 'd') CHECK(has_text("saved/notes") && has_text("saved/logs/today"));
    if (form == 'd') unlink("saved/logs");  // a link to it would be an easier case
    pool_release(mark);
  }
  if (end == UNTRACEABLE) printf("(not run: this system has no ptrace) ");
  CHECK(end == UNTRACEABLE || (changes > 1 && kills > changes));
}

static void a_kill_at_any_point_leaves_the_old_save_or_the_new(void) {
  if (test_use_gpu()) return;
  paddle_gradient_machine machines[] = {host_machine(), host_machine_of(OTHER_CONFIG)};
  for (const char *form = "dmtzcfiw"; *form; form++) {
    name_row("form %c", *form);
    enter_scratch_folder();
    kill_at_each_call(*form, machines);
    leave_scratch_folder();
  }
  paddle_gradient_machine_destroy(machines[0]);
  paddle_gradient_machine_destroy(machines[1]);
}

static int flushes_until_failure;

// Takes the place of the C library's.
int failing_fsync(int fd) __asm__("fsync");
int failing_fsync(int fd) {
  if (flushes_until_failure == 0 || --flushes_until_failure > 0) return (int)syscall(SYS_fsync, fd);
  errno = EIO;
  return -1;
}

// A directory has two files and itself to flush.
static void what_has_not_reached_the_disk_replaces_nothing(void) {
  paddle_gradient_machine machines[] = {host_machine(), host_machine_of(OTHER_CONFIG)};
  for (const char *form = "dmtzcfiw"; *form; form++) {
    enter_scratch_folder();
    CHECK_OK(save_in_form(*form, machines[0]));
    saved_files before = read_saved(*form);
    for (int flush = 1; flush <= (*form == 'd' ? 3 : 1); flush++) {
      name_row("form %c, flush %d", *form, flush);
      flushes_until_failure = flush;
      EXPECT_REFUSAL(save_in_form(*form, machines[1]), kPD_UNDEFINED_ERROR, "cannot be written");
      flushes_until_failure = 0;
      CHECK(is_saved(*form, before) && entries_in_folder(".") == 1);
    }
    leave_scratch_folder();
  }
  paddle_gradient_machine_destroy(machines[0]);
  paddle_gradient_machine_destroy(machines[1]);
}

static void a_folder_keeps_all_else_under_any_of_its_names(void) {
  static const char *const paths[] = {"link/", "pass", "pass//", "link", "pass/.", "pass/logs/.."};
  paddle_gradient_machine machine = host_machine();
  struct stat status;
  enter_scratch_folder();
  CHECK(symlink("pass/", "link") == 0);
  for (size_t i = 0; i < COUNT_OF(paths); i++) {
    name_row("%s", paths[i]);
    byte_span before = pool_read("pass/w");
    CHECK_OK(paddle_gradient_machine_randomize_param(machine));
    CHECK_OK(paddle_gradient_machine_save_directory(machine, paths[i]));
    if (i == 0) {
      CHECK(mkdir("pass/logs", 0777) == 0 && symlink("notes", "pass/latest") == 0);
      CHECK(chmod("pass", 0750) == 0);
      put_text("pass/notes");
      put_text("pass/logs/today");
    }
    CHECK(pool_read("pass/w").size == 40016 && !same_bytes(pool_read("pass/w"), before));
    CHECK(has_text("pass/latest") && has_text("pass/logs/today"));
    CHECK(entries_in_folder(".") == 2 && entries_in_folder("pass") == 5);
    CHECK(lstat("pass/logs", &status) == 0 && S_ISDIR(status.st_mode));
    CHECK(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    CHECK(stat("pass", &status) == 0 && (status.st_mode & 0777) == 0750);
  }
  leave_scratch_folder();
  paddle_gradient_machine_destroy(machine);
}

// Only root can give files away.
static void a_save_keeps_owners_and_modes(void) {
  uid_t owner = geteuid() == 0 ? 4242 : geteuid();
  gid_t group = geteuid() == 0 ? 4243 : getegid();
  paddle_gradient_machine machine = host_machine();
  for (const char *form = "dmcw"; *form; form++) {
    const char *const paths[] = {*form == 'd' ? "saved/w" : "saved", *form == 'd' ? "saved" : NULL};
    const mode_t modes[] = {0660, 02770};
    struct stat before[2] = {0}, after;
    name_row("form %c", *form);
    enter_scratch_folder();
    CHECK_OK(save_in_form(*form, machine));
    for (size_t i = 0; i < 2 && paths[i]; i++) {
      // A user namespace may lack those ids.
      CHECK(chown(paths[i], owner, group) == 0 || errno == EINVAL);
      CHECK(chmod(paths[i], modes[i]) == 0 && stat(paths[i], &before[i]) == 0);
    }
    CHECK_OK(save_in_form(*form, machine));
    for (size_t i = 0; i < 2 && paths[i]; i++) {
      CHECK(stat(paths[i], &after) == 0 && after.st_mode == before[i].st_mode &&
            after.st_uid == before[i].st_uid && after.st_gid == before[i].st_gid);
    }
    leave_scratch_folder();
  }
  paddle_gradient_machine_destroy(machine);
}

// User 1234 may read, and the group may not, though the mode's group bits then say so.
static void a_save_keeps_an_acl(void) {
  const uint32_t any = UINT32_MAX,
                 acl[] = {2, 0x60001, any, 0x40002, 1234, 0x04, any, 0x40010, any, 0x20, any};
  uint32_t kept[COUNT_OF(acl)] = {0};
  paddle_gradient_machine machine = host_machine();
  enter_scratch_folder();
  CHECK_OK(save_in_form('m', machine));
  if (setxattr("saved", "system.posix_acl_access", acl, sizeof acl, 0) == 0) {
    CHECK_OK(save_in_form('m', machine));
    CHECK(getxattr("saved", "system.posix_acl_access", kept, sizeof kept) == sizeof kept);
    CHECK(memcmp(kept, acl, sizeof acl) == 0);
  } else {
    printf("(not run: this file system has no ACLs) ");
  }
  leave_scratch_folder();
  paddle_gradient_machine_destroy(machine);
}

static void put_strays(paddle_gradient_machine machine) {
  CHECK_OK(save_in_form('d', machine));
  CHECK(mkdir("saved/logs", 0777) == 0);
  put_text("saved/notes");
  put_text("saved/logs/today");
}

static void check_strays_are_in_place(void) {
  struct stat status;
  CHECK(lstat("saved/logs", &status) == 0 && S_ISDIR(status.st_mode));
  CHECK(has_text("saved/notes") && has_text("saved/logs/today"));
  CHECK(entries_in_folder(".") == 1 && entries_in_folder("saved") == 4);
}

static void a_lack_of_descriptors_strands_nothing(void) {
  paddle_gradient_machine machine = host_machine();
  struct rlimit usual;
  enter_scratch_folder();
  put_strays(machine);
  int lowest = open(".", O_RDONLY), refusals = 0;
  CHECK(close(lowest) == 0 && getrlimit(RLIMIT_NOFILE, &usual) == 0);
  for (rlim_t left = 0; left < 5; left++) {
    name_row("%d descriptors", (int)left);
    CHECK(setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)lowest + left, usual.rlim_max}) == 0);
    refusals += save_in_form('d', machine) != kPD_NO_ERROR;
    CHECK(setrlimit(RLIMIT_NOFILE, &usual) == 0);
    check_strays_are_in_place();
  }
  CHECK(refusals > 0 && refusals < 5);
  leave_scratch_folder();
  paddle_gradient_machine_destroy(machine);
}

// Gives its machine back if all went well.
static void *save_often(void *machine) {
  for (int i = 0; i < 50; i++) {
    if (paddle_gradient_machine_save_directory(machine, "saved")) return NULL;
  }
  return machine;
}

static void saves_to_one_folder_take_turns(void) {
  paddle_gradient_machine machines[] = {host_machine(), host_machine()};
  pthread_t other;
  void *result = NULL;
  enter_scratch_folder();
  put_strays(machines[0]);
  CU_ASSERT_FATAL(pthread_create(&other, NULL, save_often, machines[1]) == 0);
  CHECK(save_often(machines[0]) != NULL);
  CHECK(pthread_join(other, &result) == 0 && result != NULL);
  check_strays_are_in_place();
  leave_scratch_folder();
  paddle_gradient_machine_destroy(machines[0]);
  paddle_gradient_machine_destroy(machines[1]);
}

static paddle_gradient_machine saves_at_next_read;

// Takes the place of the C library's, so that a save comes between the two files of a load.
ssize_t interrupted_read(int fd, void *to, size_t size) __asm__("read");
ssize_t interrupted_read(int fd, void *to, size_t size) {
  paddle_gradient_machine saver = saves_at_next_read;
  saves_at_next_read = NULL;
  if (saver) CHECK_OK(save_in_form('d', saver));
  return syscall(SYS_read, fd, to, size);
}

static void a_load_that_a_save_overtakes_gets_the_new_weights(void) {
  paddle_gradient_machine loader = host_machine(), saver = host_machine();
  enter_scratch_folder();
  CHECK_OK(save_in_form('d', loader));
  saved_files old = read_saved('d');
  saves_at_next_read = saver;
  CHECK_OK(paddle_gradient_machine_load_parameter_from_disk(loader, "saved"));
  saved_files newer = read_saved('d');
  CHECK(!is_saved('d', old));
  CHECK_OK(save_in_form('d', loader));
  CHECK(is_saved('d', newer));
  leave_scratch_folder();
  paddle_gradient_machine_destroy(loader);
  paddle_gradient_machine_destroy(saver);
}

static void what_cannot_be_replaced_is_left(void) {
  static const struct {
    char form;
    const char *path, *cause;
  } cases[] = {{'d', "file", "Not a directory"},  {'d', ".", "working directory"},
               {'d', "odd", "the file \"w\""},    {'d', "absent/pass", "No such file"},
               {'d', "", "No such file"},         {'m', "odd", "is a directory"},
               {'t', "new/", "cannot be written"}};
  paddle_gradient_machine machine = host_machine();
  enter_scratch_folder();
  put_text("file");
  CHECK(mkdir("odd", 0777) == 0 && mkdir("odd/w", 0777) == 0);
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("\"%s\"", cases[i].path);
    EXPECT_REFUSAL(save_as(cases[i].form, machine, cases[i].path), kPD_UNDEFINED_ERROR,
                   cases[i].cause);
    CHECK(has_text("file") && entries_in_folder(".") == 2 && entries_in_folder("odd") == 1);
  }
  leave_scratch_folder();
  paddle_gradient_machine_destroy(machine);
}

TEST_SUITE(replacing, TEST(a_full_disk_or_a_kill_leaves_the_previous_save),
           TEST(a_kill_at_any_point_leaves_the_old_save_or_the_new),
           TEST(what_has_not_reached_the_disk_replaces_nothing),
           TEST(a_folder_keeps_all_else_under_any_of_its_names),
           TEST(a_save_keeps_owners_and_modes), TEST(a_save_keeps_an_acl),
           TEST(a_lack_of_descriptors_strands_nothing), TEST(saves_to_one_folder_take_turns),
           TEST(a_load_that_a_save_overtakes_gets_the_new_weights),
           TEST(what_cannot_be_replaced_is_left))
