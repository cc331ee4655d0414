#include "net/training/piece.h"

#include <stdlib.h>

#include "math/transfer.h"

// In values: small enough that the planes of a piece stay in the cache from one pass to the next.
enum { PIECE_SIZE = 1 << 15 };

// The staging rows. The two older sums are never gathered.
enum { GATHERED_PLANES = PD_PLANE_SUM + 1, SCRATCH = GATHERED_PLANES, COLUMN = SCRATCH + 2 };

static size_t rows_per_piece(const pd_trainer *trainer, const pd_track *track) {
  size_t values = pd_batched_values(trainer->backend, PIECE_SIZE);
  return pd_max(1, pd_min(track->height, values / track->width));
}

void pd_staging_rows_free(pd_staging_rows *staging) {
  pd_array_release(staging->planes);
  free(staging->column);
}

paddle_error pd_staging_rows_reserve(pd_trainer *trainer, const pd_track *track) {
  size_t size = pd_round_up(rows_per_piece(trainer, track) * track->width, 16);
  if (trainer->staging.planes && trainer->staging.planes->cols >= size) return kPD_NO_ERROR;
  pd_staging_rows made = {0};
  paddle_error error =
      pd_array_create(&made.planes, trainer->backend, (pd_shape){PD_REAL, COLUMN + 1, size});
  if (!error) error = PD_NEW_ARRAY(made.column, size);
  pd_staging_rows_free(error ? &made : &trainer->staging);
  if (!error) trainer->staging = made;
  return error;
}

static paddle_real *staging_row(const pd_trainer *trainer, size_t row) {
  const pd_array *planes = trainer->staging.planes;
  return planes ? pd_row(pd_array_block(planes), row) : NULL;
}

static pd_block block_at(const pd_piece *piece, paddle_real *data) {
  size_t width = piece->sweep->track->width, values = piece->count * width;
  return piece->ragged ? (pd_block){data, piece->count, width, width}
                       : (pd_block){data, 1, values, values};
}

static void lay_out(pd_piece *piece) {
  const pd_sweep *sweep = piece->sweep;
  for (size_t i = 0; i < GATHERED_PLANES; i++) {
    const pd_array *plane = sweep->track->planes[i];
    paddle_real *data = NULL;
    if (plane ? sweep->listed_rows : i == PD_PLANE_FACTORS) {
      data = staging_row(sweep->trainer, i);
    } else if (plane) {
      data = pd_array_block(plane).data + piece->first * sweep->track->width;
    }
    piece->planes[i] = block_at(piece, data);
  }
  for (size_t i = 0; i < 2; i++) {
    piece->scratch[i] = block_at(piece, staging_row(sweep->trainer, SCRATCH + i));
  }
}

static pd_block table_of(const pd_track *track, size_t plane) {
  return (pd_block){track->planes[plane]->data, track->height, track->width, track->width};
}

static paddle_error gather(const pd_piece *piece, const int *rows) {
  const pd_sweep *sweep = piece->sweep;
  for (size_t i = 0; i < GATHERED_PLANES; i++) {
    if (!sweep->track->planes[i] || (sweep->only_gradient && i != PD_PLANE_GRADIENT)) continue;
    PD_TRY(
        sweep->trainer->backend->select_rows(piece->planes[i], table_of(sweep->track, i), rows, 0));
  }
  return kPD_NO_ERROR;
}

static paddle_error put_back(const pd_piece *piece, const int *rows) {
  const pd_sweep *sweep = piece->sweep;
  for (size_t i = 0; i < GATHERED_PLANES && !sweep->only_gradient; i++) {
    if (!sweep->track->planes[i] || i == PD_PLANE_GRADIENT || i == PD_PLANE_MASK) continue;
    PD_TRY(sweep->trainer->backend->put_rows(table_of(sweep->track, i), piece->planes[i], rows));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_for_each_piece(const pd_sweep *sweep,
                               paddle_error (*visit)(const pd_piece *piece)) {
  const pd_track *track = sweep->track;
  bool lags = !sweep->only_gradient && (track->lazy || track->settled != sweep->done);
  pd_piece piece = {.sweep = sweep, .ragged = sweep->listed_rows || (track->visited && lags)};
  size_t total = sweep->listed_rows ? track->gradient->rows.count : track->height, most = total;
  if (piece.ragged ||
      (!sweep->only_gradient && pd_needs_scratch(sweep->trainer, &track->settings))) {
    most = rows_per_piece(sweep->trainer, track);
  }
  const int *rows = NULL;
  if (sweep->listed_rows) PD_TRY(pd_gradient_place_rows(track->gradient, &rows));
  for (; piece.first < total; piece.first += most) {
    piece.count = pd_min(most, total - piece.first);
    lay_out(&piece);
    if (rows) PD_TRY(gather(&piece, rows + piece.first));
    PD_TRY(visit(&piece));
    if (rows) PD_TRY(put_back(&piece, rows + piece.first));
  }
  return kPD_NO_ERROR;
}

static pd_row_history history_of(const pd_sweep *sweep, size_t position) {
  const pd_track *track = sweep->track;
  uint64_t visited =
      track->visited[sweep->listed_rows ? (size_t)track->gradient->rows.items[position] : position];
  uint64_t reached = visited > track->settled ? visited : track->settled;
  return (pd_row_history){(double)(sweep->done - reached), visited == 0};
}

paddle_error pd_by_row_make(pd_by_row *numbers, const pd_piece *piece, pd_row_formula *formula,
                            double constant) {
  const pd_sweep *sweep = piece->sweep;
  if (!piece->ragged) {
    pd_row_history history = {.missed = (double)(sweep->done - sweep->track->settled)};
    *numbers = (pd_by_row){.all = (paddle_real)formula(history, constant)};
    return kPD_NO_ERROR;
  }
  paddle_real *column = sweep->trainer->staging.column;
  bool alike = true;
  for (size_t i = 0; i < piece->count; i++) {
    column[i] = pd_flush((paddle_real)formula(history_of(sweep, piece->first + i), constant));
    alike = alike && column[i] == column[0];
  }
  *numbers = (pd_by_row){.all = column[0]};
  if (alike) return kPD_NO_ERROR;
  numbers->column = (pd_strided){staging_row(sweep->trainer, COLUMN), 1, 0};
  return pd_copy_bytes(sweep->trainer->backend, numbers->column.data, column,
                       piece->count * sizeof *column);
}

paddle_error pd_by_row_mul(const pd_backend *backend, pd_block out, pd_block a, pd_by_row numbers,
                           paddle_real kept) {
  if (numbers.column.data) return pd_dot_mul(backend, out, a, numbers.column, 1, kept);
  return pd_add(backend, out, out, kept, pd_strided_of(a), numbers.all);
}
