#include "net/layers/spatial/volume.h"

typedef paddle_error size_rule(pd_extent *result, const pd_slide *slide, pd_extent given,
                               pd_rounding rounding);

static paddle_error apply(size_rule *rule, pd_volume *result, const pd_volume_slide *slide,
                          pd_volume given, pd_rounding rounding) {
  PD_TRY(pd_blame_model(rule(&result->size, &slide->plane, given.size, rounding)));
  pd_slide along_z = pd_depth_slide(slide);
  pd_extent slices = {0};
  paddle_error error = rule(&slices, &along_z, (pd_extent){given.depth, 1}, rounding);
  result->depth = slices.height;
  return pd_blame_model(pd_in_context("with z taken as y", error));
}

paddle_error pd_count_volume_windows(pd_volume *windows, const pd_volume_slide *slide,
                                     pd_volume volume, pd_rounding rounding) {
  return apply(pd_count_windows, windows, slide, volume, rounding);
}

paddle_error pd_volume_under(pd_volume *volume, const pd_volume_slide *slide, pd_volume windows) {
  return apply(pd_image_under, volume, slide, windows, PD_ROUND_DOWN);
}

paddle_error pd_count_volume_values(size_t *values, pd_volume v) {
  return pd_blame_model(PD_COUNT_VALUES(values, v.channels, v.depth, v.size.height, v.size.width));
}

paddle_error pd_node_need_volumes(const pd_node *node, size_t input, pd_volume volume) {
  size_t values = 0;
  PD_TRY(pd_expect_positive("the number of channels", volume.channels));
  PD_TRY(pd_count_volume_values(&values, volume));
  return pd_node_expect_input_size(node, input, values);
}
