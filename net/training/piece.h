// Goes through a parameter in pieces: runs of its rows where they lie, or the rows that its
// gradient lists, gathered. Either way an operation on a piece is one call of the back end.
#ifndef PD_NET_TRAINING_PIECE_H
#define PD_NET_TRAINING_PIECE_H

#include "net/training/track.h"

typedef struct {
  const pd_trainer *trainer;
  pd_track *track;
  bool listed_rows;    // otherwise all rows
  bool only_gradient;  // no other plane is gathered, and none is written back
  double rate;         // with the parameter's factor
  uint64_t done;       // the step that a row has reached if it missed none
} pd_sweep;

typedef struct {
  const pd_sweep *sweep;
  size_t first, count;  // of the parameter's rows, or of the listed ones
  bool ragged;          // the rows may have different histories
  // All have one shape. A plane that the track lacks has NULL data, but the factors are then
  // scratch. There is scratch for a table, and where pd_needs_scratch says so.
  pd_block planes[PD_PLANES], scratch[2];
} pd_piece;

static inline bool pd_needs_scratch(const pd_trainer *trainer, const paddle_parameter_settings *s) {
  return pd_is_adaptive(trainer->method) && pd_track_decays(s);
}

paddle_error pd_staging_rows_reserve(pd_trainer *trainer, const pd_track *track);
void pd_staging_rows_free(pd_staging_rows *staging);

paddle_error pd_for_each_piece(const pd_sweep *sweep, paddle_error (*visit)(const pd_piece *piece));

typedef struct {
  double missed;  // the steps since the row was up to date
  bool fresh;     // it has never had a step
} pd_row_history;

typedef double pd_row_formula(pd_row_history row, double constant);

// A number for each row of a piece. It lasts until the next is made.
typedef struct {
  pd_strided column;  // NULL data if `all` stands for every row
  paddle_real all;
} pd_by_row;

paddle_error pd_by_row_make(pd_by_row *numbers, const pd_piece *piece, pd_row_formula *formula,
                            double constant);

// out = numbers * a + kept * out, where `kept` is 0 or 1.
paddle_error pd_by_row_mul(const pd_backend *backend, pd_block out, pd_block a, pd_by_row numbers,
                           paddle_real kept);

#endif
