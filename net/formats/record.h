// The parameter record: a 16-byte header, the values, and a sparse matrix's indices.
#ifndef PD_NET_FORMATS_RECORD_H
#define PD_NET_FORMATS_RECORD_H

#include "math/array.h"
#include "net/formats/source.h"

// A few development builds of the original stored a dense layer's weights as [out][in].
enum { PD_RECORD_PLAIN = 0, PD_RECORD_TRANSPOSED = 1 };
enum { PD_RECORD_PIECES = 4 };

typedef struct {
  int32_t format;
  uint32_t value_size;
  uint64_t count;
} pd_record_header;

// What a record does not say about itself.
typedef struct {
  paddle_matrix_format format;
  uint64_t rows, cols;
} pd_record_layout;

bool pd_is_record(pd_bytes start);

paddle_error pd_record_read_header(pd_record_header *header, pd_source *source);

// Makes a host array of the rest. A dense layout has header->count values; a transposed record
// needs one, and is turned upright. Bad indices give kPD_OUT_OF_RANGE.
paddle_error pd_record_read_body(pd_array **array, pd_source *source,
                                 const pd_record_header *header, pd_record_layout layout);

// A packed host array, with `nnz` entries if it is sparse.
paddle_error pd_record_make_array(pd_array **array, pd_record_layout layout, uint64_t nnz);

// The bytes to write for such an array. They point into it and into *header.
paddle_error pd_record_pieces(pd_bytes pieces[PD_RECORD_PIECES], pd_record_header *header,
                              const pd_array *packed);

#endif
