#include "tests/faces/chain.h"

#include <dlpack/dlpack.h>
#include <stdlib.h>
#include <string.h>

static bool holds(chain *c, bool condition, const chain_link *link, const char *claim) {
  if (!condition && !c->failure[0]) {
    snprintf(c->failure, sizeof c->failure, "%s: not so that %s (%s)",
             link ? link->kind->name : "a buffer", claim, paddle_last_error());
  }
  return condition;
}

static int64_t pick(chain *c, int64_t count) {
  return (int64_t)test_random(&c->random, 0, (double)count);
}

static model_buffer *new_buffer(chain *c, paddle_dtype dtype) {
  model_buffer *buffer = calloc(1, sizeof *buffer);
  if (!buffer) abort();
  buffer->dtype = dtype;
  buffer->next = c->buffers;
  return c->buffers = buffer;
}

static size_t row_bytes(const model_buffer *buffer) {
  return COLUMNS * paddle_dtype_size(buffer->dtype);
}

static char *address_in_model(const chain_link *link) {
  return link->buffer->address + (size_t)link->first_row * row_bytes(link->buffer);
}

// Where the handle itself says that its values are, provided that it has the model's shape.
static char *find_values(chain *c, chain_link *link) {
  paddle_tensor tensor = link->kind->to_tensor(&link->handle);
  const int64_t *dims = NULL;
  uint64_t rank = 0;
  void *address = NULL;
  bool shaped = !paddle_tensor_get_shape(tensor, &dims, &rank) && rank == 2 &&
                dims[0] == link->rows && dims[1] == COLUMNS;
  if (holds(c, shaped, link, "it has its shape")) paddle_tensor_get_buffer(tensor, &address);
  paddle_tensor_destroy(tensor);
  return address;
}

static void check_values(chain *c, chain_link *link) {
  const model_buffer *buffer = link->buffer;
  if (!buffer) abort();
  void *got = find_values(c, link);
  if (!got || !holds(c, got == address_in_model(link), link, "it shares the buffer")) return;
  if (!holds(c, buffer->deletions == 0, link, "the deleter waits for it")) return;
  for (int64_t i = 0; i < link->rows * COLUMNS; i++) {
    int value = buffer->dtype == kPD_DTYPE_INT32 ? ((int *)got)[i] : (int)((paddle_real *)got)[i];
    holds(c, value == buffer->values[link->first_row * COLUMNS + i], link, "it has its values");
  }
}

static void write_value(chain *c, const chain_link *link) {
  int64_t index = pick(c, link->rows * COLUMNS);
  int value = 1 + (int)pick(c, 1000);
  void *values = address_in_model(link);
  link->buffer->values[link->first_row * COLUMNS + index] = value;
  if (link->buffer->dtype == kPD_DTYPE_INT32) {
    ((int *)values)[index] = value;
  } else {
    ((paddle_real *)values)[index] = (paddle_real)value;
  }
}

static void delete_blob(void *data, void *buffer) {
  if (((model_buffer *)buffer)->deletions++ == 0) free(data);
}

static void delete_managed(DLManagedTensor *managed) {
  delete_blob(managed->dl_tensor.data, managed->manager_ctx);
  free(managed);
}

static paddle_tensor import_dlpack(model_buffer *buffer, int64_t *dims) {
  DLManagedTensor *managed = malloc(sizeof *managed);
  if (!managed) abort();
  DLDataType type = {buffer->dtype == kPD_DTYPE_INT32 ? kDLInt : kDLFloat,
                     (uint8_t)(8 * paddle_dtype_size(buffer->dtype)), 1};
  *managed = (DLManagedTensor){
      {buffer->address, {kDLCPU, 0}, 2, type, dims, NULL, 0}, buffer, delete_managed};
  return paddle_tensor_from_dlpack(managed);
}

static void create(chain *c, chain_link *link) {
  enum { BLOB, DLPACK, OV_BORROWED, OV_OWNED, TENSOR_OWNED, WAYS };
  int64_t way = pick(c, WAYS), dims[] = {1 + pick(c, MOST_ROWS), COLUMNS};
  paddle_dtype dtype = pick(c, 2) ? kPD_DTYPE_INT32 : kPD_DTYPE_REAL;
  ov_element_type_e type = dtype == kPD_DTYPE_INT32 ? I32 : dtype == kPD_DTYPE_FLOAT32 ? F32 : F64;
  model_buffer *buffer = new_buffer(c, dtype);
  buffer->handles = 1;
  buffer->has_deleter = way == BLOB || way == DLPACK;
  if (way < OV_OWNED) {
    buffer->rows = dims[0];
    buffer->address = calloc((size_t)dims[0], row_bytes(buffer));
  }
  *link = (chain_link){&handle_kinds[KIND_TENSOR], NULL, buffer, 0, dims[0]};
  ov_tensor_t *ov = NULL;
  paddle_blob_options options = {.deleter = delete_blob, .context = buffer};
  switch (way) {
    case BLOB:
      link->handle = paddle_tensor_from_blob(buffer->address, dims, 2, dtype, &options);
      break;
    case DLPACK: link->handle = import_dlpack(buffer, dims); break;
    case OV_BORROWED:
      ov_tensor_create_from_host_ptr(type, (ov_shape_t){2, dims}, buffer->address, &ov);
      break;
    case OV_OWNED: ov_tensor_create(type, (ov_shape_t){2, dims}, &ov); break;
    default: link->handle = paddle_tensor_create(dims, 2, dtype, kPD_PLACE_CPU);
  }
  if (ov) *link = (chain_link){&handle_kinds[KIND_OV], ov, buffer, 0, dims[0]};
  if (way >= OV_OWNED) buffer->address = find_values(c, link);
}

// Makes `link` a handle of any kind to the rows of `source`, or to some of them.
static void convert(chain *c, chain_link *link, chain_link *source) {
  const handle_kind *kind = &handle_kinds[pick(c, KIND_COUNT)];
  if (kind->only_dtype && kind->only_dtype != source->buffer->dtype) return;
  paddle_tensor tensor = source->kind->to_tensor(&source->handle);
  *link = *source;
  if (pick(c, 3) == 0) {
    int64_t first = pick(c, source->rows);
    link->first_row += first;
    link->rows = 1 + pick(c, source->rows - first);
    paddle_tensor_slice(tensor, tensor, 0, (uint64_t)first, (uint64_t)link->rows);
  }
  link->kind = kind;
  link->handle = kind->from_tensor(tensor);
  link->buffer->handles++;
  paddle_tensor_destroy(tensor);
  holds(c, link->handle != NULL, link, "it can be made");
}

static void follow_move(chain *c, chain_link *link, char *address, int64_t kept_rows) {
  model_buffer *old = link->buffer, *made = new_buffer(c, old->dtype);
  memcpy(made->values, old->values + link->first_row * COLUMNS,
         (size_t)kept_rows * COLUMNS * sizeof(int));
  made->address = address;
  made->handles = 1;
  old->handles--;
  link->buffer = made;
  link->first_row = 0;
  c->moves++;
}

static void resize(chain *c, chain_link *link) {
  const handle_kind *kind = link->kind;
  int64_t before = link->rows, rows = 1 + pick(c, MOST_ROWS), lent = link->buffer->rows;
  if (!kind->resize(link->handle, rows, link->buffer->dtype)) {
    holds(c, rows > before && kind->may_refuse_growth, link, "it can be resized");
    c->refusals++;
    return;
  }
  link->rows = rows;
  char *address = find_values(c, link);
  if (address == address_in_model(link)) {
    holds(c, !lent || link->first_row + rows <= lent, link, "it stays within what was lent");
  } else if (holds(c, rows > before || kind->moves_to_shrink, link, "it shrinks in place")) {
    follow_move(c, link, address, !kind->keeps_values ? 0 : rows < before ? rows : before);
  }
}

static void destroy(chain_link *link) {
  link->buffer->handles--;
  link->kind->destroy(link->handle);
  link->kind = NULL;
}

static void check_deleter(chain *c, const model_buffer *buffer) {
  int want = buffer->has_deleter && buffer->handles == 0;
  holds(c, buffer->deletions == want, NULL, "its deleter runs once, with the last handle");
}

void chain_step(chain *c) {
  if (c->failure[0]) return;
  chain_link *link = &c->links[pick(c, CHAIN_LINKS)], *other = &c->links[pick(c, CHAIN_LINKS)];
  const model_buffer *touched = link->kind ? link->buffer : NULL;
  int64_t action = pick(c, 8);
  if (!link->kind && other->kind && action > 0) {
    convert(c, link, other);
  } else if (!link->kind) {
    create(c, link);
  } else if (action < 3) {
    destroy(link);
  } else if (action < 5 && link->kind->resize) {
    resize(c, link);
  } else if (!c->shares_buffers) {
    write_value(c, link);
  }
  if (touched && !c->shares_buffers) check_deleter(c, touched);
  if (link->kind && !c->failure[0]) check_values(c, link);
  if (other->kind && !c->failure[0]) check_values(c, other);
}

void chain_destroy_links(chain *c) {
  for (size_t i = 0; i < CHAIN_LINKS; i++) {
    if (c->links[i].kind && c->links[i].handle) destroy(&c->links[i]);
  }
}

int chain_settle(chain *c) {
  int deletions = 0;
  while (c->buffers) {
    model_buffer *buffer = c->buffers;
    c->buffers = buffer->next;
    check_deleter(c, buffer);
    deletions += buffer->deletions;
    if (buffer->rows > 0 && !buffer->has_deleter) free(buffer->address);
    free(buffer);
  }
  return deletions;
}
