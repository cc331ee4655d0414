#include "net/layers/registry.h"

#include <string.h>

// clang-format off
extern const pd_layer_ops
    // basic/
    pd_layer_agent,
    pd_layer_eos_id,
    pd_layer_gather_agent,
    pd_layer_get_output,
    pd_layer_maxid,
    pd_layer_print,
    pd_layer_scatter_agent,
    // dense/ and mixed/
    pd_layer_addto,
    pd_layer_concat,
    pd_layer_concat2,
    pd_layer_cos,
    pd_layer_cos_vm,
    pd_layer_fc,
    pd_layer_mixed,
    pd_layer_scaling,
    pd_layer_slope_intercept,
    // vector/
    pd_layer_clip,
    pd_layer_conv_shift,
    pd_layer_convex_comb,
    pd_layer_data_norm,
    pd_layer_dot_prod,
    pd_layer_factorization_machine,
    pd_layer_featmap_expand,
    pd_layer_interpolation,
    pd_layer_l2_distance,
    pd_layer_multiplex,
    pd_layer_out_prod,
    pd_layer_power,
    pd_layer_prelu,
    pd_layer_resize,
    pd_layer_row_l2_norm,
    pd_layer_sampling_id,
    pd_layer_scale_shift,
    pd_layer_selective_fc,
    pd_layer_sum_to_one_norm,
    pd_layer_tensor,
    pd_layer_trans,

    // image/
    pd_layer_exconv,
    pd_layer_exconvt,
    pd_layer_pool,

    // norm/ and detection/
    pd_layer_batch_norm,
    pd_layer_detection_output,
    pd_layer_norm,
    pd_layer_priorbox,

    // spatial/
    pd_layer_bilinear_interp,
    pd_layer_blockexpand,
    pd_layer_conv3d,
    pd_layer_crop,
    pd_layer_deconv3d,
    pd_layer_maxout,
    pd_layer_pad,
    pd_layer_pool3d,
    pd_layer_roi_pool,
    pd_layer_rotate,
    pd_layer_scale_sub_region,
    pd_layer_spp,
    pd_layer_switch_order,

    // sequence/ and recurrent/
    pd_layer_average,
    pd_layer_crf_decoding,
    pd_layer_expand,
    pd_layer_gated_recurrent,
    pd_layer_gru_step,
    pd_layer_kmax_seq_score,
    pd_layer_lstm_step,
    pd_layer_lstmemory,
    pd_layer_max,
    pd_layer_mdlstmemory,
    pd_layer_recurrent,
    pd_layer_row_conv,
    pd_layer_seq_slice,
    pd_layer_seqconcat,
    pd_layer_seqlastins,
    pd_layer_seqreshape,
    pd_layer_sub_nested_seq,
    pd_layer_subseq,

    // cost/
    pd_layer_crf_cost,
    pd_layer_cross_entropy,
    pd_layer_ctc,
    pd_layer_hsigmoid,
    pd_layer_square_error,
    pd_layer_training_cost,

    // group/

    pd_layer_data;

const pd_layer_name pd_layer_names[] = {
    // basic/
    {"agent", &pd_layer_agent},
    {"data", &pd_layer_data},
    {"eos_id", &pd_layer_eos_id},
    {"gather_agent", &pd_layer_gather_agent},
    {"get_output", &pd_layer_get_output},
    {"maxid", &pd_layer_maxid},
    {"print", &pd_layer_print},
    {"scatter_agent", &pd_layer_scatter_agent},
    {"sequence_agent", &pd_layer_agent},
    {"sequence_gather_agent", &pd_layer_gather_agent},
    {"sequence_scatter_agent", &pd_layer_scatter_agent},
    // dense/ and mixed/
    {"addto", &pd_layer_addto},
    {"concat", &pd_layer_concat},
    {"concat2", &pd_layer_concat2},
    {"cos", &pd_layer_cos},
    {"cos_vm", &pd_layer_cos_vm},
    {"fc", &pd_layer_fc},
    {"mixed", &pd_layer_mixed},
    {"mkldnn_addto", &pd_layer_addto},
    {"mkldnn_concat", &pd_layer_concat},
    {"mkldnn_fc", &pd_layer_fc},
    {"scaling", &pd_layer_scaling},
    {"slope_intercept", &pd_layer_slope_intercept},
    // vector/
    {"clip", &pd_layer_clip},
    {"conv_shift", &pd_layer_conv_shift},
    {"convex_comb", &pd_layer_convex_comb},
    {"data_norm", &pd_layer_data_norm},
    {"dot_prod", &pd_layer_dot_prod},
    {"factorization_machine", &pd_layer_factorization_machine},
    {"featmap_expand", &pd_layer_featmap_expand},
    {"interpolation", &pd_layer_interpolation},
    {"l2_distance", &pd_layer_l2_distance},
    {"multiplex", &pd_layer_multiplex},
    {"out_prod", &pd_layer_out_prod},
    {"power", &pd_layer_power},
    {"prelu", &pd_layer_prelu},
    {"resize", &pd_layer_resize},
    {"row_l2_norm", &pd_layer_row_l2_norm},
    {"sampling_id", &pd_layer_sampling_id},
    {"scale_shift", &pd_layer_scale_shift},
    {"selective_fc", &pd_layer_selective_fc},
    {"sum_to_one_norm", &pd_layer_sum_to_one_norm},
    {"tensor", &pd_layer_tensor},
    {"trans", &pd_layer_trans},

    // image/
    {"cudnn_conv", &pd_layer_exconv},
    {"cudnn_convt", &pd_layer_exconvt},
    {"exconv", &pd_layer_exconv},
    {"exconvt", &pd_layer_exconvt},
    {"mkldnn_conv", &pd_layer_exconv},
    {"mkldnn_pool", &pd_layer_pool},
    {"pool", &pd_layer_pool},

    // norm/ and detection/
    {"batch_norm", &pd_layer_batch_norm},
    {"cudnn_batch_norm", &pd_layer_batch_norm},
    {"detection_output", &pd_layer_detection_output},
    {"mkldnn_batch_norm", &pd_layer_batch_norm},
    {"mkldnn_lrn", &pd_layer_norm},
    {"norm", &pd_layer_norm},
    {"priorbox", &pd_layer_priorbox},

    // spatial/
    {"bilinear_interp", &pd_layer_bilinear_interp},
    {"blockexpand", &pd_layer_blockexpand},
    {"conv3d", &pd_layer_conv3d},
    {"crop", &pd_layer_crop},
    {"deconv3d", &pd_layer_deconv3d},
    {"maxout", &pd_layer_maxout},
    {"pad", &pd_layer_pad},
    {"pool3d", &pd_layer_pool3d},
    {"roi_pool", &pd_layer_roi_pool},
    {"rotate", &pd_layer_rotate},
    {"scale_sub_region", &pd_layer_scale_sub_region},
    {"spp", &pd_layer_spp},
    {"switch_order", &pd_layer_switch_order},

    // sequence/ and recurrent/
    {"average", &pd_layer_average},
    {"crf_decoding", &pd_layer_crf_decoding},
    {"expand", &pd_layer_expand},
    {"gated_recurrent", &pd_layer_gated_recurrent},
    {"gru_step", &pd_layer_gru_step},
    {"kmax_seq_score", &pd_layer_kmax_seq_score},
    {"lstm_step", &pd_layer_lstm_step},
    {"lstmemory", &pd_layer_lstmemory},
    {"max", &pd_layer_max},
    {"mdlstmemory", &pd_layer_mdlstmemory},
    {"mkl_packed_recurrent", &pd_layer_recurrent},
    {"recurrent", &pd_layer_recurrent},
    {"row_conv", &pd_layer_row_conv},
    {"seq_slice", &pd_layer_seq_slice},
    {"seqconcat", &pd_layer_seqconcat},
    {"seqlastins", &pd_layer_seqlastins},
    {"seqreshape", &pd_layer_seqreshape},
    {"sub_nested_seq", &pd_layer_sub_nested_seq},
    {"subseq", &pd_layer_subseq},

    // cost/
    {"crf", &pd_layer_crf_cost},
    {"ctc", &pd_layer_ctc},
    {"hsigmoid", &pd_layer_hsigmoid},
    {"multi-class-cross-entropy", &pd_layer_cross_entropy},
    {"square_error", &pd_layer_square_error},
    {"auc-validation", &pd_layer_training_cost},
    {"cross_entropy_over_beam", &pd_layer_training_cost},
    {"huber", &pd_layer_training_cost},
    {"huber_classification", &pd_layer_training_cost},
    {"huber_regression", &pd_layer_training_cost},
    {"lambda_cost", &pd_layer_training_cost},
    {"multi_binary_label_cross_entropy", &pd_layer_training_cost},
    {"multi_class_cross_entropy_with_selfnorm", &pd_layer_training_cost},
    {"multibox_loss", &pd_layer_training_cost},
    {"nce", &pd_layer_training_cost},
    {"pnpair-validation", &pd_layer_training_cost},
    {"rank-cost", &pd_layer_training_cost},
    {"smooth_l1", &pd_layer_training_cost},
    {"soft_binary_class_cross_entropy", &pd_layer_training_cost},
    {"sum_cost", &pd_layer_training_cost},
    {"warp_ctc", &pd_layer_training_cost},

    // group/

    {NULL, NULL}};
// clang-format on

const pd_layer_ops *pd_find_layer_type(const char *name) {
  const pd_layer_name *entry = pd_layer_names;
  while (entry->name && strcmp(entry->name, name) != 0) entry++;
  return entry->ops;
}
