// The v2 archive: a tar file with a member for each parameter, as Parameters.to_tar wrote it or as
// someone has packed a pass directory.
#ifndef PD_NET_FORMATS_ARCHIVE_H
#define PD_NET_FORMATS_ARCHIVE_H

#include "net/formats/parameter_config.h"

// Sets those of values[0..model->n_parameters) that the archive has. They start as NULL, and the
// caller releases them, also after a failure.
paddle_error pd_archive_read(pd_array **values, const Pd__ModelConfig *model, pd_source *source);

#endif
