#include "net/layers/detection/box.h"

#include "math/formulas/map.h"

pd_box pd_box_around(paddle_real x, paddle_real y, paddle_real width, paddle_real height) {
  return (pd_box){x - width / 2, y - height / 2, x + width / 2, y + height / 2};
}

pd_box pd_box_clipped(pd_box box) {
  return (pd_box){pd_clamp(box.xmin, 0, 1), pd_clamp(box.ymin, 0, 1), pd_clamp(box.xmax, 0, 1),
                  pd_clamp(box.ymax, 0, 1)};
}

pd_box pd_box_decoded(const pd_prior *prior, const paddle_real *offsets) {
  pd_box p = prior->box;
  const paddle_real *v = prior->variances;
  paddle_real width = p.xmax - p.xmin, height = p.ymax - p.ymin;
  return pd_box_around(v[0] * offsets[0] * width + (p.xmin + p.xmax) / 2,
                       v[1] * offsets[1] * height + (p.ymin + p.ymax) / 2,
                       exp(v[2] * offsets[2]) * width, exp(v[3] * offsets[3]) * height);
}

void pd_box_encode(paddle_real *offsets, const pd_prior *prior, pd_box box) {
  pd_box p = prior->box;
  const paddle_real *v = prior->variances;
  paddle_real width = p.xmax - p.xmin, height = p.ymax - p.ymin;
  offsets[0] = ((box.xmin + box.xmax) - (p.xmin + p.xmax)) / 2 / width / v[0];
  offsets[1] = ((box.ymin + box.ymax) - (p.ymin + p.ymax)) / 2 / height / v[1];
  offsets[2] = log((box.xmax - box.xmin) / width) / v[2];
  offsets[3] = log((box.ymax - box.ymin) / height) / v[3];
}

static paddle_real area(const pd_box *box) {
  return (box->xmax - box->xmin) * (box->ymax - box->ymin);
}

paddle_real pd_box_overlap(const pd_box *a, const pd_box *b) {
  if (b->xmin > a->xmax || b->xmax < a->xmin || b->ymin > a->ymax || b->ymax < a->ymin) return 0;
  pd_box shared = {fmax(a->xmin, b->xmin), fmax(a->ymin, b->ymin), fmin(a->xmax, b->xmax),
                   fmin(a->ymax, b->ymax)};
  return area(&shared) / (area(a) + area(b) - area(&shared));
}
