// Boxes, in fractions of the image's sides.
#ifndef PD_NET_LAYERS_DETECTION_BOX_H
#define PD_NET_LAYERS_DETECTION_BOX_H

#include <paddle/config.h>

typedef struct {
  paddle_real xmin, ymin, xmax, ymax;
} pd_box;

enum { PD_BOX_VALUES = 4 };

// As it lies in the row that `priorbox` makes.
typedef struct {
  pd_box box;
  paddle_real variances[PD_BOX_VALUES];
} pd_prior;

enum { PD_PRIOR_VALUES = sizeof(pd_prior) / sizeof(paddle_real) };

pd_box pd_box_around(paddle_real x, paddle_real y, paddle_real width, paddle_real height);

// The part that lies in the image.
pd_box pd_box_clipped(pd_box box);

// The box that PD_BOX_VALUES predicted offsets stand for.
pd_box pd_box_decoded(const pd_prior *prior, const paddle_real *offsets);

// The inverse: the offsets that stand for `box`.
void pd_box_encode(paddle_real *offsets, const pd_prior *prior, pd_box box);

// Intersection over union. It is NaN for two boxes with no area that touch.
paddle_real pd_box_overlap(const pd_box *a, const pd_box *b);

#endif
