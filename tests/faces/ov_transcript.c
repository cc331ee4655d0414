// Prints what some thousand ov_ calls give, for ov_reference.sh to compare with the real library's.
// It leaves out the deliberate differences in docs/compatibility.md.
#include <dlfcn.h>
#include <inttypes.h>
#include <openvino/c/openvino.h>

enum { LAST_TYPE = F8E8M0 };

static void *print_tensor(const ov_tensor_t *tensor) {
  ov_element_type_e type = DYNAMIC;
  size_t count = 0, bytes = 0;
  ov_shape_t shape = {0};
  void *data = NULL;
  int failures = ov_tensor_get_element_type(tensor, &type) | ov_tensor_get_size(tensor, &count) |
                 ov_tensor_get_byte_size(tensor, &bytes) | ov_tensor_get_shape(tensor, &shape) |
                 ov_tensor_data(tensor, &data);
  printf(" (%d) type %d, %zu in %zu bytes, %s, dims", failures, type, count, bytes,
         data ? "data" : "no data");
  for (int64_t i = 0; i < shape.rank; i++) printf(" %" PRId64, shape.dims[i]);
  ov_shape_free(&shape);
  return data;
}

// A buffer that grew may get the old address again, so only the others must be seen to stay.
static void print_resizes(ov_tensor_t *tensor, int64_t largest, bool borrowed) {
  static const int64_t lengths[] = {3, 0, 9, 10, 16, 17, 1, 17, -1, 100, 33};
  void *data = print_tensor(tensor);
  for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
    if (lengths[i] < 0 && !borrowed) continue;  // the real library then loses the buffer
    ov_status_e status = ov_tensor_set_shape(tensor, (ov_shape_t){2, (int64_t[]){1, lengths[i]}});
    printf("\n  to %" PRId64 ": %d", lengths[i], status);
    void *now = print_tensor(tensor);
    if (borrowed || lengths[i] <= largest) printf(now == data ? ", in place" : ", moved");
    if (lengths[i] > largest) largest = lengths[i];
    data = now;
  }
  ov_tensor_free(tensor);
}

static void print_types(void) {
  static char memory[100];
  for (unsigned type = 0; type <= LAST_TYPE + 1; type++) {
    for (int64_t length = 0; length < 10; length++) {
      ov_shape_t shape = {1, &length};
      ov_tensor_t *tensor = NULL;
      printf("\nowned: %d", ov_tensor_create(type, shape, &tensor));
      if (tensor) print_resizes(tensor, length, false);
      if (type == STRING) continue;
      tensor = NULL;
      printf("\nborrowed: %d", ov_tensor_create_from_host_ptr(type, shape, memory + 1, &tensor));
      if (tensor) print_resizes(tensor, length, true);
    }
  }
}

static void print_strings(void) {
  const char *texts[] = {"", "short", "longer than the fifteen bytes inside a string", "last"};
  for (size_t given = 0; given <= 4; given++) {
    ov_tensor_t *tensor = NULL;
    ov_shape_t three = {1, &(int64_t){3}};
    printf("\n%zu strings: %d", given,
           ov_tensor_create_from_string_array(texts, given, three, &tensor));
    if (!tensor) continue;
    if (given > 1) printf(", set %d", ov_tensor_set_string_data(tensor, texts + 1, given));
    const struct {
      const char *text;
      size_t length, unused[2];
    } *records = print_tensor(tensor);
    for (int i = 0; i < 3; i++) printf(" \"%s\" %zu", records[i].text, records[i].length);
    ov_tensor_free(tensor);
  }
}

static void print_partial(const char *how, ov_status_e status, ov_partial_shape_t *partial) {
  printf("\n  %s: %d", how, status);
  if (status != OK) return;
  const char *text = ov_partial_shape_to_string(*partial);
  ov_shape_t shape = {0};
  printf(" %s, dynamic %d, to shape %d", text, ov_partial_shape_is_dynamic(*partial),
         ov_partial_shape_to_shape(*partial, &shape));
  ov_shape_free(&shape);
  ov_free(text);
  ov_partial_shape_free(partial);
}

static void print_shapes(int64_t a, int64_t b) {
  ov_dimension_t bounds = {a, b}, dims[5] = {bounds, {1, 1}, {2, 2}, {3, 3}, {4, 4}};
  int64_t sizes[5] = {b, 1, 2, 3, 4};
  ov_partial_shape_t out = {0};
  ov_shape_t shape = {0};
  printf("\n%" PRId64 " and %" PRId64 ": dynamic %d %d", a, b, ov_dimension_is_dynamic(bounds),
         ov_rank_is_dynamic(bounds));
  print_partial("bounds", ov_partial_shape_create(2, dims, &out), &out);
  if (a == INT64_MAX) return;  // from here on it is a rank
  printf(", shape %d", ov_shape_create(a, sizes, &shape));
  ov_shape_free(&shape);
  print_partial("rank", ov_partial_shape_create(a, dims + 1, &out), &out);
  print_partial("dynamic", ov_partial_shape_create_dynamic(bounds, dims, &out), &out);
  print_partial("no dims", ov_partial_shape_create_dynamic(bounds, NULL, &out), &out);
  print_partial("static", ov_partial_shape_create_static(a, sizes, &out), &out);
  if (b < -1) return;
  print_partial("of shape", ov_shape_to_partial_shape((ov_shape_t){a, sizes}, &out), &out);
}

static void print_has_message(void) {
  const char *message = ov_get_last_err_msg();
  printf("\nmessage: %s", message ? "some" : "none");
  ov_free(message);
}

int main(void) {
  Dl_info library = {0};
  if (!dladdr(dlsym(RTLD_DEFAULT, "ov_tensor_create"), &library)) return 1;
  fprintf(stderr, "%s\n", library.dli_fname);

  static const int64_t numbers[] = {-2, -1, 0, 1, 2, 4, INT64_MAX};
  for (int status = 1; status >= -19; status--) printf("%s\n", ov_get_error_info(status));
  for (size_t i = 0; i < 49; i++) print_shapes(numbers[i / 7], numbers[i % 7]);
  print_strings();
  print_has_message();
  print_types();
  print_has_message();
  printf("\n");
  return 0;
}
