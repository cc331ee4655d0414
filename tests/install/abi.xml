<abi-corpus version='2.1' soname='libpaddle_capi_shared.so.0'>
<elf-function-symbols>
<elf-symbol name='PD_ConfigCreate' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigCudnnEnabled' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigDeletePass' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigDestroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigDisableGlogInfo' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigDisableGpu' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigEnableCudnn' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigEnableMKLDNN' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigEnableMemoryOptim' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigEnableProfile' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigEnableUseGpu' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigGetCpuMathLibraryNumThreads' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigGetModelDir' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigGetParamsFile' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigGetProgFile' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigGlogInfoDisabled' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigGpuDeviceId' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigIrOptim' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigIsValid' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigMemoryOptimEnabled' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigMemoryPoolInitSizeMb' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigMkldnnEnabled' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigModelFromMemory' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigProfileEnabled' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigSetCpuMathLibraryNumThreads' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigSetMkldnnCacheCapacity' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigSetModel' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigSetModelBuffer' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigSetModelDir' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigSetOptimCacheDir' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigSetParamsFile' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigSetProgFile' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigSummary' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigSwitchIrDebug' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigSwitchIrOptim' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_ConfigUseGpu' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_CstrDestroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_GetVersion' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_IOInfoDestroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_IOInfosDestroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_OneDimArrayCstrDestroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_OneDimArrayInt32Destroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_OneDimArrayInt64Destroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_OneDimArraySizeDestroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_PredictorClearIntermediateTensor' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_PredictorClone' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_PredictorCreate' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_PredictorDestroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_PredictorGetInputHandle' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_PredictorGetInputInfos' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_PredictorGetInputNames' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_PredictorGetInputNum' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_PredictorGetOutputHandle' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_PredictorGetOutputInfos' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_PredictorGetOutputNames' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_PredictorGetOutputNum' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_PredictorRun' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_PredictorTryShrinkMemory' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorCopyFromCpuFloat' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorCopyFromCpuInt32' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorCopyFromCpuInt64' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorCopyFromCpuInt8' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorCopyFromCpuUint8' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorCopyToCpuFloat' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorCopyToCpuInt32' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorCopyToCpuInt64' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorCopyToCpuInt8' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorCopyToCpuUint8' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorCreate' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorDataFloat' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorDataInt32' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorDataInt64' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorDataInt8' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorDataUint8' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorDestroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorGetDataType' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorGetLod' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorGetName' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorGetShape' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorMutableDataFloat' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorMutableDataInt32' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorMutableDataInt64' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorMutableDataInt8' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorMutableDataUint8' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorReshape' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TensorSetLod' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='PD_TwoDimArraySizeDestroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_dimension_is_dynamic' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_free' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_get_error_info' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_get_last_err_msg' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_partial_shape_create' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_partial_shape_create_dynamic' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_partial_shape_create_static' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_partial_shape_free' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_partial_shape_is_dynamic' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_partial_shape_to_shape' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_partial_shape_to_string' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_rank_is_dynamic' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_shape_create' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_shape_free' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_shape_to_partial_shape' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_tensor_create' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_tensor_create_from_host_ptr' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_tensor_create_from_string_array' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_tensor_data' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_tensor_free' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_tensor_get_byte_size' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_tensor_get_element_type' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_tensor_get_shape' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_tensor_get_size' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_tensor_get_string' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_tensor_set_shape' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='ov_tensor_set_string_data' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_arguments_create_none' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_arguments_destroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_arguments_get_frame_shape' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_arguments_get_ids' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_arguments_get_prob' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_arguments_get_sequence_start_pos' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_arguments_get_size' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_arguments_get_value' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_arguments_move_tensor' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_arguments_resize' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_arguments_set_frame_shape' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_arguments_set_ids' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_arguments_set_sequence_start_pos' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_arguments_set_value' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_arguments_view_tensor' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_add_batch_norm' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_add_concat' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_add_convolution' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_add_cost' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_add_dropout' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_add_embedding' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_add_fc' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_add_gru' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_add_ids_input' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_add_image_input' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_add_lstm' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_add_pooling' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_add_sequence_pooling' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_add_sum' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_add_vector_input' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_create' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_create_from_machine' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_cut' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_destroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_freeze' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_get_config' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_get_layer_size' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_builder_set_outputs' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_conv2d_get_output_size' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_create_optimizer' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_dtype_name' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_dtype_size' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_error_string' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_evaluator_add_auc' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_evaluator_add_classification_error' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_evaluator_create' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_evaluator_destroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_evaluator_get_count' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_evaluator_get_name' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_evaluator_get_value' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_evaluator_reset' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_evaluator_update' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_get_runtime_info' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gpu_allow_tf32' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gpu_get_info' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gpu_synchronize' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_add_gradient_rows' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_backward' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_clear_gradients' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_clone' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_create_for_inference' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_create_for_inference_with_parameters' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_create_for_training_from_buffer' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_create_for_training_from_file' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_create_from_buffer' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_create_from_builder' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_create_from_file' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_create_shared_param' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_destroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_find_parameter' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_forward' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_forward_backward' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_get_cost' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_get_gradient_rows' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_get_input_count' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_get_input_gradient' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_get_input_info' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_get_layer_output' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_get_output_count' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_get_output_info' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_get_parameter_count' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_get_parameter_gradient' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_get_parameter_info' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_get_parameter_value' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_get_weights_state' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_load_parameter_from_buffer' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_load_parameter_from_disk' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_randomize_param' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_release_layer_output' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_save_archive' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_save_config' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_save_directory' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_save_inference_config' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_save_merged' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_set_seed' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_gradient_machine_want_input_gradient' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_init' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_init_thread' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_copy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_create' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_create_none' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_create_zeros' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_destroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_fill' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_get' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_get_device' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_get_element' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_get_size' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_get_summary' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_get_value' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_move_tensor' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_resize' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_select' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_set_value' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_view_range' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_ivector_view_tensor' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_last_error' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_abs' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_activate' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_activate_derivative' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_adadelta_update' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_adagrad_update' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_adam_update' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_adamax_update' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_add' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_add_at_offset' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_add_column_vector' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_add_row_vector' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_add_to_rows' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_apply_l1' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_apply_l2' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_binary_cross_entropy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_binary_cross_entropy_gradient' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_classification_error' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_clip' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_conv2d' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_conv2d_filter_gradient' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_conv2d_input_gradient' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_copy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_copy_ivector' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_create' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_create_from' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_create_none' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_create_sparse' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_create_sparse_csc' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_cross_entropy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_cross_entropy_gradient' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_decayed_adagrad_update' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_destroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_div_row_vector' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_dot_div' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_dot_mul' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_exp' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_fill' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_get_abs_max' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_get_abs_sum' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_get_buffer' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_get_device' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_get_element' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_get_format' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_get_max' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_get_min' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_get_row' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_get_shape' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_get_stride' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_get_sum' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_get_value' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_greater_than' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_load' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_log' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_move_tensor' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_mul' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_mul_bias_activate' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_mul_column_vector' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_mul_row_vector' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_pool2d' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_pool2d_gradient' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_random_normal' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_random_uniform' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_reciprocal' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_reshape' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_resize' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_rmsprop_update' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_row_dot' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_row_max' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_save' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_scale' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_select_rows' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_sequence_max' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_sequence_max_gradient' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_sequence_pool' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_sequence_pool_gradient' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_set_data' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_set_row' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_set_value' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_sgd_update' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_softmax_cross_entropy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_sparse_copy_from' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_sparse_get_buffers' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_sparse_resize' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_sqrt' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_square' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_sum_columns' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_sum_of_squares' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_sum_of_squares_gradient' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_sum_rows' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_torch_momentum_update' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_transpose' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_view_columns' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_view_rows' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_matrix_view_tensor' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_next_seed' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_optimizer_get_state' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_optimizer_get_weights' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_pool2d_get_output_size' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_release_optimizer' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_set_last_error' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_set_num_threads' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_team_broadcast_weights' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_team_create' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_team_destroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_team_forward_backward' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_allocate' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_cast' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_copy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_copy_to' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_create' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_create_none' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_destroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_from_blob' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_from_dlpack' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_from_dlpack_versioned' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_from_ov' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_from_pd' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_get_buffer' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_get_capacity' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_get_const_buffer' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_get_dtype' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_get_layout' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_get_lod' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_get_lod_levels' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_get_place' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_get_shape' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_get_size' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_get_strides' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_get_value' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_is_contiguous' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_is_read_only' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_make_contiguous' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_make_from_arguments' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_make_from_input' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_make_from_ivector' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_make_from_matrix' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_make_from_output' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_make_from_vector' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_remake_from_arguments' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_remake_from_input' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_remake_from_ivector' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_remake_from_matrix' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_remake_from_output' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_remake_from_vector' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_reshape' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_resize' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_set_layout' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_set_lod' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_set_value' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_share' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_slice' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_to_dlpack' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_to_dlpack_versioned' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_to_ov' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_tensor_to_pd' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_update_parameter' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_updater_apply_average' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_updater_catch_up' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_updater_create' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_updater_create_from_config' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_updater_destroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_updater_finish_pass' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_updater_get_parameter_settings' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_updater_get_progress' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_updater_get_rate' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_updater_load_checkpoint' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_updater_restore_weights' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_updater_save_checkpoint' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_updater_set_parameter_settings' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_updater_set_rate' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_updater_settings_init' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_updater_step' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_variable_create_none' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_variable_destroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_variable_get_kind' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_variable_get_selected_rows' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_variable_get_tensor' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_variable_set_selected_rows' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_variable_set_tensor' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_copy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_create' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_create_from' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_create_none' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_destroy' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_get_buffer' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_get_device' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_get_element' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_get_size' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_get_value' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_load' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_move_tensor' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_resize' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_save' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_select' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_set_value' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_view_range' type='func-type' binding='global-binding' is-defined='yes'/>
<elf-symbol name='paddle_vector_view_tensor' type='func-type' binding='global-binding' is-defined='yes'/>
</elf-function-symbols>
<abi-instr address-size='64' path='interface.c' language='LANG_C11'>
<type-decl name='bool' size-in-bits='8' id='c894953d'/>
<type-decl name='char' size-in-bits='8' id='a84c031d'/>
<type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
<enum-decl name='ov_element_type_e' naming-typedef-id='282cbbdb' id='db8daf7f'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='DYNAMIC' value='0'/>
<enumerator name='UNDEFINED' value='0'/>
<enumerator name='BOOLEAN' value='1'/>
<enumerator name='BF16' value='2'/>
<enumerator name='F16' value='3'/>
<enumerator name='F32' value='4'/>
<enumerator name='F64' value='5'/>
<enumerator name='I4' value='6'/>
<enumerator name='I8' value='7'/>
<enumerator name='I16' value='8'/>
<enumerator name='I32' value='9'/>
<enumerator name='I64' value='10'/>
<enumerator name='U1' value='11'/>
<enumerator name='U2' value='12'/>
<enumerator name='U3' value='13'/>
<enumerator name='U4' value='14'/>
<enumerator name='U6' value='15'/>
<enumerator name='U8' value='16'/>
<enumerator name='U16' value='17'/>
<enumerator name='U32' value='18'/>
<enumerator name='U64' value='19'/>
<enumerator name='NF4' value='20'/>
<enumerator name='F8E4M3' value='21'/>
<enumerator name='F8E5M3' value='22'/>
<enumerator name='STRING' value='23'/>
<enumerator name='F4E2M1' value='24'/>
<enumerator name='F8E8M0' value='25'/>
</enum-decl>
<enum-decl name='ov_status_e' naming-typedef-id='7a6303f0' id='56a1203c'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='OK' value='0'/>
<enumerator name='GENERAL_ERROR' value='-1'/>
<enumerator name='NOT_IMPLEMENTED' value='-2'/>
<enumerator name='NETWORK_NOT_LOADED' value='-3'/>
<enumerator name='PARAMETER_MISMATCH' value='-4'/>
<enumerator name='NOT_FOUND' value='-5'/>
<enumerator name='OUT_OF_BOUNDS' value='-6'/>
<enumerator name='UNEXPECTED' value='-7'/>
<enumerator name='REQUEST_BUSY' value='-8'/>
<enumerator name='RESULT_NOT_READY' value='-9'/>
<enumerator name='NOT_ALLOCATED' value='-10'/>
<enumerator name='INFER_NOT_STARTED' value='-11'/>
<enumerator name='NETWORK_NOT_READ' value='-12'/>
<enumerator name='INFER_CANCELLED' value='-13'/>
<enumerator name='INVALID_C_PARAM' value='-14'/>
<enumerator name='UNKNOWN_C_ERROR' value='-15'/>
<enumerator name='NOT_IMPLEMENT_C_METHOD' value='-16'/>
<enumerator name='UNKNOW_EXCEPTION' value='-17'/>
</enum-decl>
<enum-decl name='paddle_activation' naming-typedef-id='28aea3a1' id='cf7854dd'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='kPD_ACT_LINEAR' value='0'/>
<enumerator name='kPD_ACT_RELU' value='1'/>
<enumerator name='kPD_ACT_SIGMOID' value='2'/>
<enumerator name='kPD_ACT_TANH' value='3'/>
<enumerator name='kPD_ACT_SOFTMAX' value='4'/>
</enum-decl>
<enum-decl name='paddle_cost_kind' naming-typedef-id='9db469df' id='1057ae63'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='kPD_COST_CLASSIFICATION' value='0'/>
<enumerator name='kPD_COST_SQUARE_ERROR' value='1'/>
<enumerator name='kPD_COST_MULTI_BINARY_LABEL' value='2'/>
<enumerator name='kPD_COST_SOFT_BINARY_LABEL' value='3'/>
<enumerator name='kPD_COST_SMOOTH_L1' value='4'/>
<enumerator name='kPD_COST_HUBER_REGRESSION' value='5'/>
<enumerator name='kPD_COST_HUBER_CLASSIFICATION' value='6'/>
</enum-decl>
<enum-decl name='paddle_dtype' naming-typedef-id='15c7d4b7' id='e5d9e30b'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='kPD_DTYPE_BOOL' value='1'/>
<enumerator name='kPD_DTYPE_INT8' value='2'/>
<enumerator name='kPD_DTYPE_UINT8' value='3'/>
<enumerator name='kPD_DTYPE_INT16' value='4'/>
<enumerator name='kPD_DTYPE_UINT16' value='5'/>
<enumerator name='kPD_DTYPE_INT32' value='6'/>
<enumerator name='kPD_DTYPE_UINT32' value='7'/>
<enumerator name='kPD_DTYPE_INT64' value='8'/>
<enumerator name='kPD_DTYPE_UINT64' value='9'/>
<enumerator name='kPD_DTYPE_FLOAT16' value='10'/>
<enumerator name='kPD_DTYPE_BFLOAT16' value='11'/>
<enumerator name='kPD_DTYPE_FLOAT32' value='12'/>
<enumerator name='kPD_DTYPE_FLOAT64' value='13'/>
<enumerator name='kPD_DTYPE_COMPLEX64' value='14'/>
<enumerator name='kPD_DTYPE_COMPLEX128' value='15'/>
</enum-decl>
<enum-decl name='paddle_element_type' naming-typedef-id='cd842a4c' id='bb188e70'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='PADDLE_ELEMENT_TYPE_INT32' value='0'/>
<enumerator name='PADDLE_ELEMENT_TYPE_UINT32' value='1'/>
<enumerator name='PADDLE_ELEMENT_TYPE_INT64' value='2'/>
<enumerator name='PADDLE_ELEMENT_TYPE_UINT64' value='3'/>
<enumerator name='PADDLE_ELEMENT_TYPE_FLOAT32' value='4'/>
<enumerator name='PADDLE_ELEMENT_TYPE_FLOAT64' value='5'/>
</enum-decl>
<enum-decl name='paddle_error' naming-typedef-id='00b69795' id='a3da9a11'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='kPD_NO_ERROR' value='0'/>
<enumerator name='kPD_NULLPTR' value='1'/>
<enumerator name='kPD_OUT_OF_RANGE' value='2'/>
<enumerator name='kPD_PROTOBUF_ERROR' value='3'/>
<enumerator name='kPD_NOT_SUPPORTED' value='4'/>
<enumerator name='kPD_UNDEFINED_ERROR' value='-1'/>
</enum-decl>
<enum-decl name='paddle_layout' naming-typedef-id='ad868eeb' id='60ba56bf'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='kPD_LAYOUT_NCHW' value='0'/>
<enumerator name='kPD_LAYOUT_NHWC' value='1'/>
<enumerator name='kPD_LAYOUT_NCDHW' value='2'/>
<enumerator name='kPD_LAYOUT_NDHWC' value='3'/>
<enumerator name='kPD_LAYOUT_ANY' value='4'/>
</enum-decl>
<enum-decl name='paddle_learning_method' naming-typedef-id='0268b4a1' id='6707ad55'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='kPD_METHOD_MOMENTUM' value='0'/>
<enumerator name='kPD_METHOD_TORCH_MOMENTUM' value='1'/>
<enumerator name='kPD_METHOD_SPARSE_MOMENTUM' value='2'/>
<enumerator name='kPD_METHOD_ADAGRAD' value='3'/>
<enumerator name='kPD_METHOD_DECAYED_ADAGRAD' value='4'/>
<enumerator name='kPD_METHOD_RMSPROP' value='5'/>
<enumerator name='kPD_METHOD_ADADELTA' value='6'/>
<enumerator name='kPD_METHOD_ADAM' value='7'/>
<enumerator name='kPD_METHOD_ADAMAX' value='8'/>
</enum-decl>
<enum-decl name='paddle_matrix_format' naming-typedef-id='cc974b82' id='f40906a6'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='kPD_MATRIX_DENSE' value='0'/>
<enumerator name='kPD_MATRIX_CSR' value='1'/>
<enumerator name='kPD_MATRIX_CSC' value='2'/>
</enum-decl>
<enum-decl name='paddle_place' naming-typedef-id='66ecfe60' id='646bfabc'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='kPD_PLACE_UNDEFINED' value='0'/>
<enumerator name='kPD_PLACE_CPU' value='1'/>
<enumerator name='kPD_PLACE_GPU' value='2'/>
</enum-decl>
<enum-decl name='paddle_pool2d_kind' naming-typedef-id='28c8c01c' id='eaf18a60'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='kPD_POOL2D_MAX' value='0'/>
<enumerator name='kPD_POOL2D_AVERAGE' value='1'/>
<enumerator name='kPD_POOL2D_AVERAGE_WHOLE' value='2'/>
</enum-decl>
<enum-decl name='paddle_rate_schedule' naming-typedef-id='d8147939' id='18afe455'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='kPD_SCHEDULE_CONSTANT' value='0'/>
<enumerator name='kPD_SCHEDULE_POLY' value='1'/>
<enumerator name='kPD_SCHEDULE_CAFFE_POLY' value='2'/>
<enumerator name='kPD_SCHEDULE_EXP' value='3'/>
<enumerator name='kPD_SCHEDULE_DISCEXP' value='4'/>
<enumerator name='kPD_SCHEDULE_LINEAR' value='5'/>
<enumerator name='kPD_SCHEDULE_MANUAL' value='6'/>
<enumerator name='kPD_SCHEDULE_PASS_MANUAL' value='7'/>
</enum-decl>
<enum-decl name='paddle_sequence_pooling' naming-typedef-id='279e4229' id='b8f1c825'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='kPD_SEQUENCE_AVERAGE' value='0'/>
<enumerator name='kPD_SEQUENCE_SUM' value='1'/>
<enumerator name='kPD_SEQUENCE_SQRT_LENGTH' value='2'/>
<enumerator name='kPD_SEQUENCE_MAX' value='3'/>
<enumerator name='kPD_SEQUENCE_FIRST' value='4'/>
<enumerator name='kPD_SEQUENCE_LAST' value='5'/>
</enum-decl>
<enum-decl name='paddle_slot_kind' naming-typedef-id='1deac830' id='2f2ff54c'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='kPD_SLOT_DENSE' value='0'/>
<enumerator name='kPD_SLOT_DENSE_OR_SPARSE' value='1'/>
<enumerator name='kPD_SLOT_SPARSE' value='2'/>
<enumerator name='kPD_SLOT_IDS' value='3'/>
</enum-decl>
<enum-decl name='paddle_variable_kind' naming-typedef-id='fbbf7644' id='1623f7a0'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='kPD_VARIABLE_EMPTY' value='0'/>
<enumerator name='kPD_VARIABLE_LOD_TENSOR' value='1'/>
<enumerator name='kPD_VARIABLE_SELECTED_ROWS' value='2'/>
</enum-decl>
<enum-decl name='paddle_weights_state' naming-typedef-id='5ca43168' id='3e65d404'>
<underlying-type type-id='9cac1fee'/>
<enumerator name='kPD_WEIGHTS_UNSET' value='0'/>
<enumerator name='kPD_WEIGHTS_RANDOM' value='1'/>
<enumerator name='kPD_WEIGHTS_LOADED' value='2'/>
</enum-decl>
<type-decl name='float' size-in-bits='32' id='a6c45d85'/>
<type-decl name='int' size-in-bits='32' id='95e97e5e'/>
<type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
<type-decl name='signed char' size-in-bits='8' id='28577a57'/>
<class-decl name='PD_Cstr' size-in-bits='128' is-struct='yes' id='1b6ebdda'>
<data-member layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='data' type-id='26a90f95'/>
</data-member>
</class-decl>
<class-decl name='PD_IOInfo' size-in-bits='192' is-struct='yes' id='6d714712'>
<data-member layout-offset-in-bits='0'>
<var-decl name='name' type-id='b8210a48'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='shape' type-id='fecdffae'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='dtype' type-id='599bf455'/>
</data-member>
</class-decl>
<class-decl name='PD_IOInfos' size-in-bits='128' is-struct='yes' id='aa535db3'>
<data-member layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='io_info' type-id='10c81f0e'/>
</data-member>
</class-decl>
<class-decl name='PD_OneDimArrayCstr' size-in-bits='128' is-struct='yes' id='0c2484d9'>
<data-member layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='data' type-id='9b23c9ad'/>
</data-member>
</class-decl>
<class-decl name='PD_OneDimArrayInt32' size-in-bits='128' is-struct='yes' id='69e2f193'>
<data-member layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='data' type-id='4aafb922'/>
</data-member>
</class-decl>
<class-decl name='PD_OneDimArrayInt64' size-in-bits='128' is-struct='yes' id='f9ea9008'>
<data-member layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='data' type-id='cb785ebf'/>
</data-member>
</class-decl>
<class-decl name='PD_OneDimArraySize' size-in-bits='128' is-struct='yes' id='a2d6ed00'>
<data-member layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='data' type-id='78c01427'/>
</data-member>
</class-decl>
<class-decl name='PD_TwoDimArraySize' size-in-bits='128' is-struct='yes' id='304a9046'>
<data-member layout-offset-in-bits='0'>
<var-decl name='size' type-id='b59d7dce'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='data' type-id='29f69454'/>
</data-member>
</class-decl>
<class-decl name='ov_dimension' size-in-bits='128' is-struct='yes' id='7bc6b3eb'>
<data-member layout-offset-in-bits='0'>
<var-decl name='min' type-id='9da381c4'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='max' type-id='9da381c4'/>
</data-member>
</class-decl>
<class-decl name='ov_partial_shape' size-in-bits='192' is-struct='yes' id='734e2230'>
<data-member layout-offset-in-bits='0'>
<var-decl name='rank' type-id='535eab1b'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='dims' type-id='b394933e'/>
</data-member>
</class-decl>
<class-decl name='ov_shape_t' size-in-bits='128' is-struct='yes' naming-typedef-id='5d3be600' id='423c93c5'>
<data-member layout-offset-in-bits='0'>
<var-decl name='rank' type-id='9da381c4'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='dims' type-id='cb785ebf'/>
</data-member>
</class-decl>
<class-decl name='paddle_batch_norm_options' size-in-bits='448' is-struct='yes' naming-typedef-id='245a4caf' id='4383ff50'>
<data-member layout-offset-in-bits='0'>
<var-decl name='activation' type-id='80f4b756'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='moving_average_fraction' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='epsilon' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='192'>
<var-decl name='reserved' type-id='85c64d26'/>
</data-member>
</class-decl>
<class-decl name='paddle_blob_options' size-in-bits='448' is-struct='yes' naming-typedef-id='b3ade0ef' id='c883b6a8'>
<data-member layout-offset-in-bits='0'>
<var-decl name='strides' type-id='505bed1a'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='layout' type-id='ad868eeb'/>
</data-member>
<data-member layout-offset-in-bits='96'>
<var-decl name='place' type-id='66ecfe60'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='deleter' type-id='7eb9d17c'/>
</data-member>
<data-member layout-offset-in-bits='192'>
<var-decl name='context' type-id='eaa32e2f'/>
</data-member>
<data-member layout-offset-in-bits='256'>
<var-decl name='read_only' type-id='c894953d'/>
</data-member>
<data-member layout-offset-in-bits='264'>
<var-decl name='trust_place' type-id='c894953d'/>
</data-member>
<data-member layout-offset-in-bits='320'>
<var-decl name='reserved' type-id='c1c22e6c'/>
</data-member>
</class-decl>
<class-decl name='paddle_conv2d_settings' size-in-bits='896' is-struct='yes' naming-typedef-id='7f9174d3' id='98ec93da'>
<data-member layout-offset-in-bits='0'>
<var-decl name='channels' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='height' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='width' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='192'>
<var-decl name='filters' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='256'>
<var-decl name='groups' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='320'>
<var-decl name='y' type-id='26b2d12f'/>
</data-member>
<data-member layout-offset-in-bits='576'>
<var-decl name='x' type-id='26b2d12f'/>
</data-member>
<data-member layout-offset-in-bits='832'>
<var-decl name='round_up' type-id='c894953d'/>
</data-member>
</class-decl>
<class-decl name='paddle_convolution_options' size-in-bits='576' is-struct='yes' naming-typedef-id='cd868024' id='7ab83d45'>
<data-member layout-offset-in-bits='0'>
<var-decl name='activation' type-id='80f4b756'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='stride' type-id='8f92235e'/>
</data-member>
<data-member layout-offset-in-bits='96'>
<var-decl name='padding' type-id='8f92235e'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='dilation' type-id='8f92235e'/>
</data-member>
<data-member layout-offset-in-bits='160'>
<var-decl name='groups' type-id='8f92235e'/>
</data-member>
<data-member layout-offset-in-bits='192'>
<var-decl name='window_y' type-id='8f92235e'/>
</data-member>
<data-member layout-offset-in-bits='224'>
<var-decl name='stride_y' type-id='8f92235e'/>
</data-member>
<data-member layout-offset-in-bits='256'>
<var-decl name='padding_y' type-id='8f92235e'/>
</data-member>
<data-member layout-offset-in-bits='288'>
<var-decl name='no_bias' type-id='c894953d'/>
</data-member>
<data-member layout-offset-in-bits='320'>
<var-decl name='reserved' type-id='85c64d26'/>
</data-member>
</class-decl>
<class-decl name='paddle_cost_options' size-in-bits='384' is-struct='yes' naming-typedef-id='9296fa59' id='b9e227f6'>
<data-member layout-offset-in-bits='0'>
<var-decl name='coeff' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='weight' type-id='80f4b756'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='reserved' type-id='85c64d26'/>
</data-member>
</class-decl>
<class-decl name='paddle_fc_options' size-in-bits='384' is-struct='yes' naming-typedef-id='8d2cb413' id='6d898b4c'>
<data-member layout-offset-in-bits='0'>
<var-decl name='activation' type-id='80f4b756'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='no_bias' type-id='c894953d'/>
</data-member>
<data-member layout-offset-in-bits='72'>
<var-decl name='sparse_update' type-id='c894953d'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='reserved' type-id='85c64d26'/>
</data-member>
</class-decl>
<class-decl name='paddle_parameter_info' size-in-bits='256' is-struct='yes' naming-typedef-id='dd013d89' id='2aa3f772'>
<data-member layout-offset-in-bits='0'>
<var-decl name='name' type-id='80f4b756'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='height' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='width' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='192'>
<var-decl name='is_static' type-id='c894953d'/>
</data-member>
<data-member layout-offset-in-bits='200'>
<var-decl name='is_table' type-id='c894953d'/>
</data-member>
</class-decl>
<class-decl name='paddle_parameter_settings' size-in-bits='704' is-struct='yes' naming-typedef-id='18411b3c' id='c6a4356f'>
<data-member layout-offset-in-bits='0'>
<var-decl name='rate_factor' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='momentum' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='l1' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='192'>
<var-decl name='l2' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='256'>
<var-decl name='clipping' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='320'>
<var-decl name='decay_period' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='384'>
<var-decl name='frozen' type-id='c894953d'/>
</data-member>
<data-member layout-offset-in-bits='448'>
<var-decl name='reserved' type-id='85c64d26'/>
</data-member>
</class-decl>
<class-decl name='paddle_pool2d_settings' size-in-bits='832' is-struct='yes' naming-typedef-id='0e9a09bf' id='c799e6e2'>
<data-member layout-offset-in-bits='0'>
<var-decl name='channels' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='height' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='width' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='192'>
<var-decl name='kind' type-id='28c8c01c'/>
</data-member>
<data-member layout-offset-in-bits='256'>
<var-decl name='y' type-id='26b2d12f'/>
</data-member>
<data-member layout-offset-in-bits='512'>
<var-decl name='x' type-id='26b2d12f'/>
</data-member>
<data-member layout-offset-in-bits='768'>
<var-decl name='round_up' type-id='c894953d'/>
</data-member>
</class-decl>
<class-decl name='paddle_pooling_options' size-in-bits='448' is-struct='yes' naming-typedef-id='8c359274' id='b1bcc5c1'>
<data-member layout-offset-in-bits='0'>
<var-decl name='average' type-id='c894953d'/>
</data-member>
<data-member layout-offset-in-bits='32'>
<var-decl name='stride' type-id='8f92235e'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='padding' type-id='8f92235e'/>
</data-member>
<data-member layout-offset-in-bits='96'>
<var-decl name='window_y' type-id='8f92235e'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='stride_y' type-id='8f92235e'/>
</data-member>
<data-member layout-offset-in-bits='160'>
<var-decl name='padding_y' type-id='8f92235e'/>
</data-member>
<data-member layout-offset-in-bits='192'>
<var-decl name='reserved' type-id='85c64d26'/>
</data-member>
</class-decl>
<class-decl name='paddle_recurrent_options' size-in-bits='384' is-struct='yes' naming-typedef-id='ea033bc4' id='0e5cb4c9'>
<data-member layout-offset-in-bits='0'>
<var-decl name='reversed' type-id='c894953d'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='activation' type-id='80f4b756'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='reserved' type-id='85c64d26'/>
</data-member>
</class-decl>
<class-decl name='paddle_slot_info' size-in-bits='256' is-struct='yes' naming-typedef-id='a64f177e' id='5f35d3d3'>
<data-member layout-offset-in-bits='0'>
<var-decl name='name' type-id='80f4b756'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='kind' type-id='1deac830'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='width' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='192'>
<var-decl name='sequence_levels' type-id='8f92235e'/>
</data-member>
</class-decl>
<class-decl name='paddle_team_totals' size-in-bits='192' is-struct='yes' naming-typedef-id='e27c1402' id='6bf7706b'>
<data-member layout-offset-in-bits='0'>
<var-decl name='samples' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='cost' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='bytes' type-id='9c313c2d'/>
</data-member>
</class-decl>
<class-decl name='paddle_tensor_def' size-in-bits='96' is-struct='yes' naming-typedef-id='9438d924' id='941bff07'>
<data-member layout-offset-in-bits='0'>
<var-decl name='place' type-id='66ecfe60'/>
</data-member>
<data-member layout-offset-in-bits='32'>
<var-decl name='layout' type-id='ad868eeb'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='dtype' type-id='15c7d4b7'/>
</data-member>
</class-decl>
<class-decl name='paddle_update_rule_settings' size-in-bits='448' is-struct='yes' naming-typedef-id='84c709b1' id='6fe1e8be'>
<data-member layout-offset-in-bits='0'>
<var-decl name='rate' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='momentum' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='decay' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='192'>
<var-decl name='rho' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='256'>
<var-decl name='beta1' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='320'>
<var-decl name='beta2' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='384'>
<var-decl name='epsilon' type-id='a0eb0f08'/>
</data-member>
</class-decl>
<class-decl name='paddle_updater_progress' size-in-bits='320' is-struct='yes' naming-typedef-id='b1bc8284' id='790da66b'>
<data-member layout-offset-in-bits='0'>
<var-decl name='pass' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='batches_in_pass' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='samples_in_pass' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='192'>
<var-decl name='batches' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='256'>
<var-decl name='samples' type-id='9c313c2d'/>
</data-member>
</class-decl>
<class-decl name='paddle_updater_settings' size-in-bits='1536' is-struct='yes' naming-typedef-id='fa68fec6' id='f52bb145'>
<data-member layout-offset-in-bits='0'>
<var-decl name='method' type-id='0268b4a1'/>
</data-member>
<data-member layout-offset-in-bits='32'>
<var-decl name='schedule' type-id='d8147939'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='rate' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='schedule_a' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='192'>
<var-decl name='schedule_b' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='256'>
<var-decl name='schedule_factors' type-id='80f4b756'/>
</data-member>
<data-member layout-offset-in-bits='320'>
<var-decl name='momentum' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='384'>
<var-decl name='l1' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='448'>
<var-decl name='l2' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='512'>
<var-decl name='clipping' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='576'>
<var-decl name='rho' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='640'>
<var-decl name='beta1' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='704'>
<var-decl name='beta2' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='768'>
<var-decl name='epsilon' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='832'>
<var-decl name='average_window' type-id='a0eb0f08'/>
</data-member>
<data-member layout-offset-in-bits='896'>
<var-decl name='max_average_window' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='960'>
<var-decl name='lazy_tables' type-id='c894953d'/>
</data-member>
<data-member layout-offset-in-bits='1024'>
<var-decl name='reserved' type-id='c5d13f42'/>
</data-member>
</class-decl>
<class-decl name='paddle_window_axis' size-in-bits='256' is-struct='yes' naming-typedef-id='26b2d12f' id='de2f9a9a'>
<data-member layout-offset-in-bits='0'>
<var-decl name='size' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='64'>
<var-decl name='stride' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='128'>
<var-decl name='padding' type-id='9c313c2d'/>
</data-member>
<data-member layout-offset-in-bits='192'>
<var-decl name='dilation' type-id='9c313c2d'/>
</data-member>
</class-decl>
<typedef-decl name='MPI_Comm' type-id='de7222c3' id='0013bf71'/>
<typedef-decl name='PD_Bool' type-id='ee31ee44' id='dcdcb445'/>
<typedef-decl name='PD_Config' type-id='0988aabc' id='4f466b8f'/>
<typedef-decl name='PD_Cstr' type-id='1b6ebdda' id='e9bdf20d'/>
<typedef-decl name='PD_DataType' type-id='3ff5601b' id='599bf455'/>
<typedef-decl name='PD_IOInfo' type-id='6d714712' id='d2223271'/>
<typedef-decl name='PD_IOInfos' type-id='aa535db3' id='cdd4b926'/>
<typedef-decl name='PD_OneDimArrayCstr' type-id='0c2484d9' id='1f421220'/>
<typedef-decl name='PD_OneDimArrayInt32' type-id='69e2f193' id='b8746418'/>
<typedef-decl name='PD_OneDimArrayInt64' type-id='f9ea9008' id='ac6d956f'/>
<typedef-decl name='PD_OneDimArraySize' type-id='a2d6ed00' id='50cd2d8d'/>
<typedef-decl name='PD_PlaceType' type-id='3ff5601b' id='1df6b63c'/>
<typedef-decl name='PD_PrecisionType' type-id='3ff5601b' id='e2ee6f07'/>
<typedef-decl name='PD_Predictor' type-id='aa08c17a' id='e057c31f'/>
<typedef-decl name='PD_Tensor' type-id='bafb666b' id='327cbe3c'/>
<typedef-decl name='PD_TwoDimArraySize' type-id='304a9046' id='251d6b5f'/>
<typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
<typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
<typedef-decl name='__int8_t' type-id='28577a57' id='2171a512'/>
<typedef-decl name='__uint32_t' type-id='f0981eeb' id='62f1140c'/>
<typedef-decl name='__uint64_t' type-id='f0981eec' id='8910171f'/>
<typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
<typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
<typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
<typedef-decl name='int8_t' type-id='2171a512' id='ee31ee44'/>
<typedef-decl name='ov_dimension_t' type-id='7bc6b3eb' id='20b5ad1d'/>
<typedef-decl name='ov_element_type_e' type-id='db8daf7f' id='282cbbdb'/>
<typedef-decl name='ov_partial_shape_t' type-id='734e2230' id='d3fadd2e'/>
<typedef-decl name='ov_rank_t' type-id='20b5ad1d' id='535eab1b'/>
<typedef-decl name='ov_shape_t' type-id='423c93c5' id='5d3be600'/>
<typedef-decl name='ov_status_e' type-id='56a1203c' id='7a6303f0'/>
<typedef-decl name='ov_tensor_t' type-id='45bb14bc' id='b0347c7c'/>
<typedef-decl name='paddle_activation' type-id='cf7854dd' id='28aea3a1'/>
<typedef-decl name='paddle_arguments' type-id='eaa32e2f' id='8d94aea3'/>
<typedef-decl name='paddle_batch_norm_options' type-id='4383ff50' id='245a4caf'/>
<typedef-decl name='paddle_blob_options' type-id='c883b6a8' id='b3ade0ef'/>
<typedef-decl name='paddle_builder' type-id='eaa32e2f' id='5049f4c4'/>
<typedef-decl name='paddle_conv2d_settings' type-id='98ec93da' id='7f9174d3'/>
<typedef-decl name='paddle_convolution_options' type-id='7ab83d45' id='cd868024'/>
<typedef-decl name='paddle_cost_kind' type-id='1057ae63' id='9db469df'/>
<typedef-decl name='paddle_cost_options' type-id='b9e227f6' id='9296fa59'/>
<typedef-decl name='paddle_deleter' type-id='debb4ee8' id='7eb9d17c'/>
<typedef-decl name='paddle_dtype' type-id='e5d9e30b' id='15c7d4b7'/>
<typedef-decl name='paddle_element_type' type-id='bb188e70' id='cd842a4c'/>
<typedef-decl name='paddle_error' type-id='a3da9a11' id='00b69795'/>
<typedef-decl name='paddle_evaluator' type-id='eaa32e2f' id='8bfcde1e'/>
<typedef-decl name='paddle_fc_options' type-id='6d898b4c' id='8d2cb413'/>
<typedef-decl name='paddle_gradient_callback' type-id='5213b9ea' id='9073bd55'/>
<typedef-decl name='paddle_gradient_machine' type-id='eaa32e2f' id='45142e6b'/>
<typedef-decl name='paddle_ivector' type-id='eaa32e2f' id='525ba9e7'/>
<typedef-decl name='paddle_layout' type-id='60ba56bf' id='ad868eeb'/>
<typedef-decl name='paddle_learning_method' type-id='6707ad55' id='0268b4a1'/>
<typedef-decl name='paddle_matrix' type-id='eaa32e2f' id='017a2588'/>
<typedef-decl name='paddle_matrix_format' type-id='f40906a6' id='cc974b82'/>
<typedef-decl name='paddle_optimizer' type-id='51aba445' id='f3c45668'/>
<typedef-decl name='paddle_parameter_info' type-id='2aa3f772' id='dd013d89'/>
<typedef-decl name='paddle_parameter_settings' type-id='c6a4356f' id='18411b3c'/>
<typedef-decl name='paddle_place' type-id='646bfabc' id='66ecfe60'/>
<typedef-decl name='paddle_pool2d_kind' type-id='eaf18a60' id='28c8c01c'/>
<typedef-decl name='paddle_pool2d_settings' type-id='c799e6e2' id='0e9a09bf'/>
<typedef-decl name='paddle_pooling_options' type-id='b1bcc5c1' id='8c359274'/>
<typedef-decl name='paddle_rate_schedule' type-id='18afe455' id='d8147939'/>
<typedef-decl name='paddle_real' type-id='a6c45d85' id='95c25979'/>
<typedef-decl name='paddle_recurrent_options' type-id='0e5cb4c9' id='ea033bc4'/>
<typedef-decl name='paddle_sequence_pooling' type-id='b8f1c825' id='279e4229'/>
<typedef-decl name='paddle_slot_info' type-id='5f35d3d3' id='a64f177e'/>
<typedef-decl name='paddle_slot_kind' type-id='2f2ff54c' id='1deac830'/>
<typedef-decl name='paddle_team' type-id='eaa32e2f' id='6aebb3f0'/>
<typedef-decl name='paddle_team_totals' type-id='6bf7706b' id='e27c1402'/>
<typedef-decl name='paddle_tensor' type-id='eaa32e2f' id='bcd3d8c0'/>
<typedef-decl name='paddle_tensor_def' type-id='941bff07' id='9438d924'/>
<typedef-decl name='paddle_update_rule_settings' type-id='6fe1e8be' id='84c709b1'/>
<typedef-decl name='paddle_updater' type-id='eaa32e2f' id='0d7ce806'/>
<typedef-decl name='paddle_updater_progress' type-id='790da66b' id='b1bc8284'/>
<typedef-decl name='paddle_updater_settings' type-id='f52bb145' id='fa68fec6'/>
<typedef-decl name='paddle_variable' type-id='eaa32e2f' id='7374ae99'/>
<typedef-decl name='paddle_variable_kind' type-id='1623f7a0' id='fbbf7644'/>
<typedef-decl name='paddle_vector' type-id='eaa32e2f' id='f1b79b8e'/>
<typedef-decl name='paddle_weights_state' type-id='3e65d404' id='5ca43168'/>
<typedef-decl name='paddle_window_axis' type-id='de2f9a9a' id='26b2d12f'/>
<typedef-decl name='size_t' type-id='f0981eec' id='b59d7dce'/>
<typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
<typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
<typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
<array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='128' id='c1c22e6c'>
<subrange length='2' type-id='f0981eec' id='52efc4ef'/>
</array-type-def>
<array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='256' id='85c64d26'>
<subrange length='4' type-id='f0981eec' id='16fe7105'/>
</array-type-def>
<array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='512' id='c5d13f42'>
<subrange length='8' type-id='f0981eec' id='56e0c0b1'/>
</array-type-def>
<type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
<type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
<type-decl name='unsigned int' size-in-bits='32' id='f0981eeb'/>
<type-decl name='unsigned long int' size-in-bits='64' id='f0981eec'/>
<pointer-type-def type-id='4572a18f' size-in-bits='64' id='3cfca5d7'/>
<pointer-type-def type-id='3cfca5d7' size-in-bits='64' id='feb94d47'/>
<pointer-type-def type-id='9089c088' size-in-bits='64' id='2e154b9e'/>
<pointer-type-def type-id='2e154b9e' size-in-bits='64' id='3f862c5c'/>
<pointer-type-def type-id='4f466b8f' size-in-bits='64' id='545cdf8a'/>
<pointer-type-def type-id='e9bdf20d' size-in-bits='64' id='b8210a48'/>
<pointer-type-def type-id='d2223271' size-in-bits='64' id='23f28550'/>
<pointer-type-def type-id='23f28550' size-in-bits='64' id='10c81f0e'/>
<pointer-type-def type-id='cdd4b926' size-in-bits='64' id='72180c73'/>
<pointer-type-def type-id='1f421220' size-in-bits='64' id='bf5c64e1'/>
<pointer-type-def type-id='b8746418' size-in-bits='64' id='ba1f1fe3'/>
<pointer-type-def type-id='ac6d956f' size-in-bits='64' id='fecdffae'/>
<pointer-type-def type-id='50cd2d8d' size-in-bits='64' id='aee21ef6'/>
<pointer-type-def type-id='aee21ef6' size-in-bits='64' id='29f69454'/>
<pointer-type-def type-id='1df6b63c' size-in-bits='64' id='1364a455'/>
<pointer-type-def type-id='e057c31f' size-in-bits='64' id='6ed30fb8'/>
<pointer-type-def type-id='327cbe3c' size-in-bits='64' id='8fed594b'/>
<pointer-type-def type-id='251d6b5f' size-in-bits='64' id='ae7ae66c'/>
<pointer-type-def type-id='c894953d' size-in-bits='64' id='d8e6b335'/>
<pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
<pointer-type-def type-id='26a90f95' size-in-bits='64' id='9b23c9ad'/>
<qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
<pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
<qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
<pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
<pointer-type-def type-id='80f4b756' size-in-bits='64' id='7d3cd834'/>
<qualified-type-def type-id='a6c45d85' const='yes' id='73f3791e'/>
<pointer-type-def type-id='73f3791e' size-in-bits='64' id='bc47ccdc'/>
<qualified-type-def type-id='95e97e5e' const='yes' id='2448a865'/>
<pointer-type-def type-id='2448a865' size-in-bits='64' id='6d60f45d'/>
<qualified-type-def type-id='3ff5601b' const='yes' id='922df12b'/>
<pointer-type-def type-id='922df12b' size-in-bits='64' id='1f526493'/>
<qualified-type-def type-id='9da381c4' const='yes' id='f07b7694'/>
<pointer-type-def type-id='f07b7694' size-in-bits='64' id='505bed1a'/>
<pointer-type-def type-id='505bed1a' size-in-bits='64' id='b0b66290'/>
<qualified-type-def type-id='ee31ee44' const='yes' id='721c32d4'/>
<pointer-type-def type-id='721c32d4' size-in-bits='64' id='a06445da'/>
<qualified-type-def type-id='20b5ad1d' const='yes' id='065e8f8d'/>
<pointer-type-def type-id='065e8f8d' size-in-bits='64' id='addc23e5'/>
<qualified-type-def type-id='282cbbdb' const='yes' id='f4719e0b'/>
<qualified-type-def type-id='d3fadd2e' const='yes' id='9d47c27e'/>
<qualified-type-def type-id='535eab1b' const='yes' id='405a98eb'/>
<qualified-type-def type-id='5d3be600' const='yes' id='6668bd10'/>
<qualified-type-def type-id='b0347c7c' const='yes' id='72c1248c'/>
<pointer-type-def type-id='72c1248c' size-in-bits='64' id='4c0cb152'/>
<qualified-type-def type-id='245a4caf' const='yes' id='3e121dff'/>
<pointer-type-def type-id='3e121dff' size-in-bits='64' id='8b84f64f'/>
<qualified-type-def type-id='b3ade0ef' const='yes' id='4e8caadf'/>
<pointer-type-def type-id='4e8caadf' size-in-bits='64' id='9c711faf'/>
<qualified-type-def type-id='7f9174d3' const='yes' id='4ee69683'/>
<pointer-type-def type-id='4ee69683' size-in-bits='64' id='ddff2c0b'/>
<qualified-type-def type-id='cd868024' const='yes' id='58478194'/>
<pointer-type-def type-id='58478194' size-in-bits='64' id='b6913e1a'/>
<qualified-type-def type-id='9296fa59' const='yes' id='4464bfc9'/>
<pointer-type-def type-id='4464bfc9' size-in-bits='64' id='8d9a1259'/>
<qualified-type-def type-id='8d2cb413' const='yes' id='ce2fcd83'/>
<pointer-type-def type-id='ce2fcd83' size-in-bits='64' id='3e40c10b'/>
<qualified-type-def type-id='18411b3c' const='yes' id='69fc128c'/>
<pointer-type-def type-id='69fc128c' size-in-bits='64' id='7dd15b52'/>
<qualified-type-def type-id='0e9a09bf' const='yes' id='97346aaf'/>
<pointer-type-def type-id='97346aaf' size-in-bits='64' id='8c83af5f'/>
<qualified-type-def type-id='8c359274' const='yes' id='cd3d9624'/>
<pointer-type-def type-id='cd3d9624' size-in-bits='64' id='25f3380a'/>
<qualified-type-def type-id='95c25979' const='yes' id='ecab97c9'/>
<pointer-type-def type-id='ecab97c9' size-in-bits='64' id='75201a59'/>
<qualified-type-def type-id='ea033bc4' const='yes' id='5a5cf4b4'/>
<pointer-type-def type-id='5a5cf4b4' size-in-bits='64' id='de5514ba'/>
<qualified-type-def type-id='84c709b1' const='yes' id='7e291c01'/>
<pointer-type-def type-id='7e291c01' size-in-bits='64' id='c5b757b1'/>
<qualified-type-def type-id='fa68fec6' const='yes' id='0b64c516'/>
<pointer-type-def type-id='0b64c516' size-in-bits='64' id='2ba27d74'/>
<qualified-type-def type-id='b59d7dce' const='yes' id='d0fa5dde'/>
<qualified-type-def type-id='9c313c2d' const='yes' id='c3b7ba7d'/>
<pointer-type-def type-id='c3b7ba7d' size-in-bits='64' id='713a56f5'/>
<qualified-type-def type-id='713a56f5' const='yes' id='5799fa6a'/>
<pointer-type-def type-id='5799fa6a' size-in-bits='64' id='2764f2c0'/>
<pointer-type-def type-id='713a56f5' size-in-bits='64' id='1dd6c10d'/>
<qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
<pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
<qualified-type-def type-id='002ac4a6' const='yes' id='ea86de29'/>
<pointer-type-def type-id='ea86de29' size-in-bits='64' id='354f7eb9'/>
<pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
<pointer-type-def type-id='a6c45d85' size-in-bits='64' id='361f7a7d'/>
<pointer-type-def type-id='95e97e5e' size-in-bits='64' id='7292109c'/>
<pointer-type-def type-id='7292109c' size-in-bits='64' id='11f04e82'/>
<pointer-type-def type-id='3ff5601b' size-in-bits='64' id='4aafb922'/>
<pointer-type-def type-id='9da381c4' size-in-bits='64' id='cb785ebf'/>
<pointer-type-def type-id='ee31ee44' size-in-bits='64' id='256d5229'/>
<pointer-type-def type-id='d8b4bdb3' size-in-bits='64' id='de7222c3'/>
<pointer-type-def type-id='20b5ad1d' size-in-bits='64' id='b394933e'/>
<pointer-type-def type-id='282cbbdb' size-in-bits='64' id='0bc88be6'/>
<pointer-type-def type-id='d3fadd2e' size-in-bits='64' id='ab6e3d3b'/>
<pointer-type-def type-id='5d3be600' size-in-bits='64' id='76c968b5'/>
<pointer-type-def type-id='b0347c7c' size-in-bits='64' id='2580d41f'/>
<pointer-type-def type-id='2580d41f' size-in-bits='64' id='3ece0f6f'/>
<pointer-type-def type-id='5049f4c4' size-in-bits='64' id='90cf0821'/>
<pointer-type-def type-id='15c7d4b7' size-in-bits='64' id='a6bb582c'/>
<pointer-type-def type-id='8bfcde1e' size-in-bits='64' id='83a55427'/>
<pointer-type-def type-id='45142e6b' size-in-bits='64' id='45e916d2'/>
<pointer-type-def type-id='ad868eeb' size-in-bits='64' id='fe250da6'/>
<pointer-type-def type-id='cc974b82' size-in-bits='64' id='02f75dbf'/>
<pointer-type-def type-id='f3c45668' size-in-bits='64' id='537c98a5'/>
<pointer-type-def type-id='dd013d89' size-in-bits='64' id='78bd8680'/>
<pointer-type-def type-id='18411b3c' size-in-bits='64' id='07f1c507'/>
<pointer-type-def type-id='66ecfe60' size-in-bits='64' id='0b489891'/>
<pointer-type-def type-id='95c25979' size-in-bits='64' id='27e3758c'/>
<pointer-type-def type-id='27e3758c' size-in-bits='64' id='71123452'/>
<pointer-type-def type-id='a64f177e' size-in-bits='64' id='36cc5753'/>
<pointer-type-def type-id='6aebb3f0' size-in-bits='64' id='a3712fe7'/>
<pointer-type-def type-id='e27c1402' size-in-bits='64' id='bcc6d38b'/>
<pointer-type-def type-id='0d7ce806' size-in-bits='64' id='5fe08e5f'/>
<pointer-type-def type-id='b1bc8284' size-in-bits='64' id='008618db'/>
<pointer-type-def type-id='fa68fec6' size-in-bits='64' id='65f1fe35'/>
<pointer-type-def type-id='fbbf7644' size-in-bits='64' id='5919d97d'/>
<pointer-type-def type-id='5ca43168' size-in-bits='64' id='cfcc9f3d'/>
<pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
<pointer-type-def type-id='6cdff878' size-in-bits='64' id='5213b9ea'/>
<pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
<pointer-type-def type-id='b96825af' size-in-bits='64' id='ae3e8ca6'/>
<pointer-type-def type-id='c039af2e' size-in-bits='64' id='debb4ee8'/>
<pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
<pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
<class-decl name='DLManagedTensor' is-struct='yes' is-declaration-only='yes' id='4572a18f'/>
<class-decl name='DLManagedTensorVersioned' is-struct='yes' is-declaration-only='yes' id='9089c088'/>
<class-decl name='PD_Config' is-struct='yes' is-declaration-only='yes' id='0988aabc'/>
<class-decl name='PD_Predictor' is-struct='yes' is-declaration-only='yes' id='aa08c17a'/>
<class-decl name='PD_Tensor' is-struct='yes' is-declaration-only='yes' id='bafb666b'/>
<class-decl name='mpi_communicator' is-struct='yes' is-declaration-only='yes' id='d8b4bdb3'/>
<class-decl name='ov_tensor' is-struct='yes' is-declaration-only='yes' id='45bb14bc'/>
<class-decl name='paddle_optimizer' is-struct='yes' is-declaration-only='yes' id='51aba445'/>
<type-decl name='variadic parameter type' id='2c1145c5'/>
<type-decl name='void' id='48b5725f'/>
<function-decl name='ov_get_error_info' binding='global' elf-symbol-id='ov_get_error_info'>
<parameter type-id='7a6303f0'/>
<return type-id='80f4b756'/>
</function-decl>
<function-decl name='ov_get_last_err_msg' binding='global' elf-symbol-id='ov_get_last_err_msg'>
<return type-id='80f4b756'/>
</function-decl>
<function-decl name='ov_free' binding='global' elf-symbol-id='ov_free'>
<parameter type-id='80f4b756'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='ov_dimension_is_dynamic' binding='global' elf-symbol-id='ov_dimension_is_dynamic'>
<parameter type-id='065e8f8d'/>
<return type-id='c894953d'/>
</function-decl>
<function-decl name='ov_rank_is_dynamic' binding='global' elf-symbol-id='ov_rank_is_dynamic'>
<parameter type-id='405a98eb'/>
<return type-id='c894953d'/>
</function-decl>
<function-decl name='ov_shape_create' binding='global' elf-symbol-id='ov_shape_create'>
<parameter type-id='f07b7694'/>
<parameter type-id='505bed1a'/>
<parameter type-id='76c968b5'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_shape_free' binding='global' elf-symbol-id='ov_shape_free'>
<parameter type-id='76c968b5'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_partial_shape_create' binding='global' elf-symbol-id='ov_partial_shape_create'>
<parameter type-id='f07b7694'/>
<parameter type-id='addc23e5'/>
<parameter type-id='ab6e3d3b'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_partial_shape_create_dynamic' binding='global' elf-symbol-id='ov_partial_shape_create_dynamic'>
<parameter type-id='405a98eb'/>
<parameter type-id='addc23e5'/>
<parameter type-id='ab6e3d3b'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_partial_shape_create_static' binding='global' elf-symbol-id='ov_partial_shape_create_static'>
<parameter type-id='f07b7694'/>
<parameter type-id='505bed1a'/>
<parameter type-id='ab6e3d3b'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_partial_shape_free' binding='global' elf-symbol-id='ov_partial_shape_free'>
<parameter type-id='ab6e3d3b'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='ov_partial_shape_to_shape' binding='global' elf-symbol-id='ov_partial_shape_to_shape'>
<parameter type-id='9d47c27e'/>
<parameter type-id='76c968b5'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_shape_to_partial_shape' binding='global' elf-symbol-id='ov_shape_to_partial_shape'>
<parameter type-id='6668bd10'/>
<parameter type-id='ab6e3d3b'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_partial_shape_is_dynamic' binding='global' elf-symbol-id='ov_partial_shape_is_dynamic'>
<parameter type-id='9d47c27e'/>
<return type-id='c894953d'/>
</function-decl>
<function-decl name='ov_partial_shape_to_string' binding='global' elf-symbol-id='ov_partial_shape_to_string'>
<parameter type-id='9d47c27e'/>
<return type-id='80f4b756'/>
</function-decl>
<function-decl name='ov_tensor_create' binding='global' elf-symbol-id='ov_tensor_create'>
<parameter type-id='f4719e0b'/>
<parameter type-id='6668bd10'/>
<parameter type-id='3ece0f6f'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_tensor_create_from_host_ptr' binding='global' elf-symbol-id='ov_tensor_create_from_host_ptr'>
<parameter type-id='f4719e0b'/>
<parameter type-id='6668bd10'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='3ece0f6f'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_tensor_create_from_string_array' binding='global' elf-symbol-id='ov_tensor_create_from_string_array'>
<parameter type-id='7d3cd834'/>
<parameter type-id='d0fa5dde'/>
<parameter type-id='6668bd10'/>
<parameter type-id='3ece0f6f'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_tensor_set_string_data' binding='global' elf-symbol-id='ov_tensor_set_string_data'>
<parameter type-id='2580d41f'/>
<parameter type-id='7d3cd834'/>
<parameter type-id='d0fa5dde'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_tensor_get_string' binding='global' elf-symbol-id='ov_tensor_get_string'>
<parameter type-id='4c0cb152'/>
<parameter type-id='d0fa5dde'/>
<parameter type-id='7d3cd834'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_tensor_set_shape' binding='global' elf-symbol-id='ov_tensor_set_shape'>
<parameter type-id='2580d41f'/>
<parameter type-id='6668bd10'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_tensor_get_shape' binding='global' elf-symbol-id='ov_tensor_get_shape'>
<parameter type-id='4c0cb152'/>
<parameter type-id='76c968b5'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_tensor_get_element_type' binding='global' elf-symbol-id='ov_tensor_get_element_type'>
<parameter type-id='4c0cb152'/>
<parameter type-id='0bc88be6'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_tensor_get_size' binding='global' elf-symbol-id='ov_tensor_get_size'>
<parameter type-id='4c0cb152'/>
<parameter type-id='78c01427'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_tensor_get_byte_size' binding='global' elf-symbol-id='ov_tensor_get_byte_size'>
<parameter type-id='4c0cb152'/>
<parameter type-id='78c01427'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_tensor_data' binding='global' elf-symbol-id='ov_tensor_data'>
<parameter type-id='4c0cb152'/>
<parameter type-id='63e171df'/>
<return type-id='7a6303f0'/>
</function-decl>
<function-decl name='ov_tensor_free' binding='global' elf-symbol-id='ov_tensor_free'>
<parameter type-id='2580d41f'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='paddle_last_error' binding='global' elf-symbol-id='paddle_last_error'>
<return type-id='80f4b756'/>
</function-decl>
<function-decl name='paddle_set_last_error' binding='global' elf-symbol-id='paddle_set_last_error'>
<parameter type-id='80f4b756'/>
<parameter is-variadic='yes'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='paddle_error_string' binding='global' elf-symbol-id='paddle_error_string'>
<parameter type-id='00b69795'/>
<return type-id='80f4b756'/>
</function-decl>
<function-decl name='paddle_matrix_create_none' binding='global' elf-symbol-id='paddle_matrix_create_none'>
<return type-id='017a2588'/>
</function-decl>
<function-decl name='paddle_matrix_create' binding='global' elf-symbol-id='paddle_matrix_create'>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='c894953d'/>
<return type-id='017a2588'/>
</function-decl>
<function-decl name='paddle_matrix_create_from' binding='global' elf-symbol-id='paddle_matrix_create_from'>
<parameter type-id='27e3758c'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='c894953d'/>
<parameter type-id='c894953d'/>
<return type-id='017a2588'/>
</function-decl>
<function-decl name='paddle_matrix_destroy' binding='global' elf-symbol-id='paddle_matrix_destroy'>
<parameter type-id='017a2588'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_get_shape' binding='global' elf-symbol-id='paddle_matrix_get_shape'>
<parameter type-id='017a2588'/>
<parameter type-id='5d6479ae'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_get_stride' binding='global' elf-symbol-id='paddle_matrix_get_stride'>
<parameter type-id='017a2588'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_get_device' binding='global' elf-symbol-id='paddle_matrix_get_device'>
<parameter type-id='017a2588'/>
<parameter type-id='d8e6b335'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_get_format' binding='global' elf-symbol-id='paddle_matrix_get_format'>
<parameter type-id='017a2588'/>
<parameter type-id='02f75dbf'/>
<parameter type-id='d8e6b335'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_get_buffer' binding='global' elf-symbol-id='paddle_matrix_get_buffer'>
<parameter type-id='017a2588'/>
<parameter type-id='71123452'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_get_row' binding='global' elf-symbol-id='paddle_matrix_get_row'>
<parameter type-id='017a2588'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='71123452'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_set_row' binding='global' elf-symbol-id='paddle_matrix_set_row'>
<parameter type-id='017a2588'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='27e3758c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_set_value' binding='global' elf-symbol-id='paddle_matrix_set_value'>
<parameter type-id='017a2588'/>
<parameter type-id='27e3758c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_get_value' binding='global' elf-symbol-id='paddle_matrix_get_value'>
<parameter type-id='017a2588'/>
<parameter type-id='27e3758c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_get_element' binding='global' elf-symbol-id='paddle_matrix_get_element'>
<parameter type-id='017a2588'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='27e3758c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_resize' binding='global' elf-symbol-id='paddle_matrix_resize'>
<parameter type-id='017a2588'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_reshape' binding='global' elf-symbol-id='paddle_matrix_reshape'>
<parameter type-id='017a2588'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_set_data' binding='global' elf-symbol-id='paddle_matrix_set_data'>
<parameter type-id='017a2588'/>
<parameter type-id='27e3758c'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_view_rows' binding='global' elf-symbol-id='paddle_matrix_view_rows'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_view_columns' binding='global' elf-symbol-id='paddle_matrix_view_columns'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_copy' binding='global' elf-symbol-id='paddle_matrix_copy'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_save' binding='global' elf-symbol-id='paddle_matrix_save'>
<parameter type-id='017a2588'/>
<parameter type-id='80f4b756'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_load' binding='global' elf-symbol-id='paddle_matrix_load'>
<parameter type-id='017a2588'/>
<parameter type-id='80f4b756'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_create_sparse' binding='global' elf-symbol-id='paddle_matrix_create_sparse'>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='c894953d'/>
<parameter type-id='c894953d'/>
<return type-id='017a2588'/>
</function-decl>
<function-decl name='paddle_matrix_create_sparse_csc' binding='global' elf-symbol-id='paddle_matrix_create_sparse_csc'>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='c894953d'/>
<parameter type-id='c894953d'/>
<return type-id='017a2588'/>
</function-decl>
<function-decl name='paddle_matrix_sparse_copy_from' binding='global' elf-symbol-id='paddle_matrix_sparse_copy_from'>
<parameter type-id='017a2588'/>
<parameter type-id='7292109c'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='7292109c'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='361f7a7d'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_sparse_resize' binding='global' elf-symbol-id='paddle_matrix_sparse_resize'>
<parameter type-id='017a2588'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_sparse_get_buffers' binding='global' elf-symbol-id='paddle_matrix_sparse_get_buffers'>
<parameter type-id='017a2588'/>
<parameter type-id='11f04e82'/>
<parameter type-id='11f04e82'/>
<parameter type-id='71123452'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_ivector_create_none' binding='global' elf-symbol-id='paddle_ivector_create_none'>
<return type-id='525ba9e7'/>
</function-decl>
<function-decl name='paddle_ivector_create' binding='global' elf-symbol-id='paddle_ivector_create'>
<parameter type-id='7292109c'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='c894953d'/>
<parameter type-id='c894953d'/>
<return type-id='525ba9e7'/>
</function-decl>
<function-decl name='paddle_ivector_create_zeros' binding='global' elf-symbol-id='paddle_ivector_create_zeros'>
<parameter type-id='9c313c2d'/>
<parameter type-id='c894953d'/>
<return type-id='525ba9e7'/>
</function-decl>
<function-decl name='paddle_ivector_destroy' binding='global' elf-symbol-id='paddle_ivector_destroy'>
<parameter type-id='525ba9e7'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_ivector_get' binding='global' elf-symbol-id='paddle_ivector_get'>
<parameter type-id='525ba9e7'/>
<parameter type-id='11f04e82'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_ivector_resize' binding='global' elf-symbol-id='paddle_ivector_resize'>
<parameter type-id='525ba9e7'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_ivector_get_size' binding='global' elf-symbol-id='paddle_ivector_get_size'>
<parameter type-id='525ba9e7'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_ivector_get_device' binding='global' elf-symbol-id='paddle_ivector_get_device'>
<parameter type-id='525ba9e7'/>
<parameter type-id='d8e6b335'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_ivector_get_element' binding='global' elf-symbol-id='paddle_ivector_get_element'>
<parameter type-id='525ba9e7'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='7292109c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_ivector_set_value' binding='global' elf-symbol-id='paddle_ivector_set_value'>
<parameter type-id='525ba9e7'/>
<parameter type-id='6d60f45d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_ivector_get_value' binding='global' elf-symbol-id='paddle_ivector_get_value'>
<parameter type-id='525ba9e7'/>
<parameter type-id='7292109c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_ivector_view_range' binding='global' elf-symbol-id='paddle_ivector_view_range'>
<parameter type-id='525ba9e7'/>
<parameter type-id='525ba9e7'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_ivector_copy' binding='global' elf-symbol-id='paddle_ivector_copy'>
<parameter type-id='525ba9e7'/>
<parameter type-id='525ba9e7'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_vector_create_none' binding='global' elf-symbol-id='paddle_vector_create_none'>
<return type-id='f1b79b8e'/>
</function-decl>
<function-decl name='paddle_vector_create' binding='global' elf-symbol-id='paddle_vector_create'>
<parameter type-id='9c313c2d'/>
<parameter type-id='c894953d'/>
<return type-id='f1b79b8e'/>
</function-decl>
<function-decl name='paddle_vector_create_from' binding='global' elf-symbol-id='paddle_vector_create_from'>
<parameter type-id='27e3758c'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='c894953d'/>
<parameter type-id='c894953d'/>
<return type-id='f1b79b8e'/>
</function-decl>
<function-decl name='paddle_vector_destroy' binding='global' elf-symbol-id='paddle_vector_destroy'>
<parameter type-id='f1b79b8e'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_vector_get_buffer' binding='global' elf-symbol-id='paddle_vector_get_buffer'>
<parameter type-id='f1b79b8e'/>
<parameter type-id='71123452'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_vector_resize' binding='global' elf-symbol-id='paddle_vector_resize'>
<parameter type-id='f1b79b8e'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_vector_get_size' binding='global' elf-symbol-id='paddle_vector_get_size'>
<parameter type-id='f1b79b8e'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_vector_get_device' binding='global' elf-symbol-id='paddle_vector_get_device'>
<parameter type-id='f1b79b8e'/>
<parameter type-id='d8e6b335'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_vector_get_element' binding='global' elf-symbol-id='paddle_vector_get_element'>
<parameter type-id='f1b79b8e'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='27e3758c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_vector_set_value' binding='global' elf-symbol-id='paddle_vector_set_value'>
<parameter type-id='f1b79b8e'/>
<parameter type-id='75201a59'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_vector_get_value' binding='global' elf-symbol-id='paddle_vector_get_value'>
<parameter type-id='f1b79b8e'/>
<parameter type-id='27e3758c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_vector_view_range' binding='global' elf-symbol-id='paddle_vector_view_range'>
<parameter type-id='f1b79b8e'/>
<parameter type-id='f1b79b8e'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_vector_copy' binding='global' elf-symbol-id='paddle_vector_copy'>
<parameter type-id='f1b79b8e'/>
<parameter type-id='f1b79b8e'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_vector_save' binding='global' elf-symbol-id='paddle_vector_save'>
<parameter type-id='f1b79b8e'/>
<parameter type-id='80f4b756'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_vector_load' binding='global' elf-symbol-id='paddle_vector_load'>
<parameter type-id='f1b79b8e'/>
<parameter type-id='80f4b756'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_arguments_create_none' binding='global' elf-symbol-id='paddle_arguments_create_none'>
<return type-id='8d94aea3'/>
</function-decl>
<function-decl name='paddle_arguments_destroy' binding='global' elf-symbol-id='paddle_arguments_destroy'>
<parameter type-id='8d94aea3'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_arguments_get_size' binding='global' elf-symbol-id='paddle_arguments_get_size'>
<parameter type-id='8d94aea3'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_arguments_resize' binding='global' elf-symbol-id='paddle_arguments_resize'>
<parameter type-id='8d94aea3'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_arguments_set_value' binding='global' elf-symbol-id='paddle_arguments_set_value'>
<parameter type-id='8d94aea3'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='017a2588'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_arguments_get_value' binding='global' elf-symbol-id='paddle_arguments_get_value'>
<parameter type-id='8d94aea3'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='017a2588'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_arguments_get_prob' binding='global' elf-symbol-id='paddle_arguments_get_prob'>
<parameter type-id='8d94aea3'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='017a2588'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_arguments_set_ids' binding='global' elf-symbol-id='paddle_arguments_set_ids'>
<parameter type-id='8d94aea3'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='525ba9e7'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_arguments_get_ids' binding='global' elf-symbol-id='paddle_arguments_get_ids'>
<parameter type-id='8d94aea3'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='525ba9e7'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_arguments_set_frame_shape' binding='global' elf-symbol-id='paddle_arguments_set_frame_shape'>
<parameter type-id='8d94aea3'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_arguments_get_frame_shape' binding='global' elf-symbol-id='paddle_arguments_get_frame_shape'>
<parameter type-id='8d94aea3'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='5d6479ae'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_arguments_set_sequence_start_pos' binding='global' elf-symbol-id='paddle_arguments_set_sequence_start_pos'>
<parameter type-id='8d94aea3'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='8f92235e'/>
<parameter type-id='525ba9e7'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_arguments_get_sequence_start_pos' binding='global' elf-symbol-id='paddle_arguments_get_sequence_start_pos'>
<parameter type-id='8d94aea3'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='8f92235e'/>
<parameter type-id='525ba9e7'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_create_for_inference' binding='global' elf-symbol-id='paddle_gradient_machine_create_for_inference'>
<parameter type-id='45e916d2'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='95e97e5e'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_create_for_inference_with_parameters' binding='global' elf-symbol-id='paddle_gradient_machine_create_for_inference_with_parameters'>
<parameter type-id='45e916d2'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_create_from_buffer' binding='global' elf-symbol-id='paddle_gradient_machine_create_from_buffer'>
<parameter type-id='45e916d2'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='c894953d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_create_from_file' binding='global' elf-symbol-id='paddle_gradient_machine_create_from_file'>
<parameter type-id='45e916d2'/>
<parameter type-id='80f4b756'/>
<parameter type-id='c894953d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_create_shared_param' binding='global' elf-symbol-id='paddle_gradient_machine_create_shared_param'>
<parameter type-id='45142e6b'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='95e97e5e'/>
<parameter type-id='45e916d2'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_clone' binding='global' elf-symbol-id='paddle_gradient_machine_clone'>
<parameter type-id='45e916d2'/>
<parameter type-id='45142e6b'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_destroy' binding='global' elf-symbol-id='paddle_gradient_machine_destroy'>
<parameter type-id='45142e6b'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_load_parameter_from_disk' binding='global' elf-symbol-id='paddle_gradient_machine_load_parameter_from_disk'>
<parameter type-id='45142e6b'/>
<parameter type-id='80f4b756'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_load_parameter_from_buffer' binding='global' elf-symbol-id='paddle_gradient_machine_load_parameter_from_buffer'>
<parameter type-id='45142e6b'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_randomize_param' binding='global' elf-symbol-id='paddle_gradient_machine_randomize_param'>
<parameter type-id='45142e6b'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_forward' binding='global' elf-symbol-id='paddle_gradient_machine_forward'>
<parameter type-id='45142e6b'/>
<parameter type-id='8d94aea3'/>
<parameter type-id='8d94aea3'/>
<parameter type-id='c894953d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_get_layer_output' binding='global' elf-symbol-id='paddle_gradient_machine_get_layer_output'>
<parameter type-id='45142e6b'/>
<parameter type-id='80f4b756'/>
<parameter type-id='8d94aea3'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_release_layer_output' binding='global' elf-symbol-id='paddle_gradient_machine_release_layer_output'>
<parameter type-id='45142e6b'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_get_input_count' binding='global' elf-symbol-id='paddle_gradient_machine_get_input_count'>
<parameter type-id='45142e6b'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_get_output_count' binding='global' elf-symbol-id='paddle_gradient_machine_get_output_count'>
<parameter type-id='45142e6b'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_get_input_info' binding='global' elf-symbol-id='paddle_gradient_machine_get_input_info'>
<parameter type-id='45142e6b'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='36cc5753'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_get_output_info' binding='global' elf-symbol-id='paddle_gradient_machine_get_output_info'>
<parameter type-id='45142e6b'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='36cc5753'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_get_weights_state' binding='global' elf-symbol-id='paddle_gradient_machine_get_weights_state'>
<parameter type-id='45142e6b'/>
<parameter type-id='cfcc9f3d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_sequence_pool' binding='global' elf-symbol-id='paddle_matrix_sequence_pool'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='525ba9e7'/>
<parameter type-id='279e4229'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_sequence_pool_gradient' binding='global' elf-symbol-id='paddle_matrix_sequence_pool_gradient'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='525ba9e7'/>
<parameter type-id='279e4229'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_sequence_max' binding='global' elf-symbol-id='paddle_matrix_sequence_max'>
<parameter type-id='017a2588'/>
<parameter type-id='525ba9e7'/>
<parameter type-id='017a2588'/>
<parameter type-id='525ba9e7'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_sequence_max_gradient' binding='global' elf-symbol-id='paddle_matrix_sequence_max_gradient'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='525ba9e7'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_create' binding='global' elf-symbol-id='paddle_builder_create'>
<parameter type-id='90cf0821'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_create_from_machine' binding='global' elf-symbol-id='paddle_builder_create_from_machine'>
<parameter type-id='90cf0821'/>
<parameter type-id='45142e6b'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_destroy' binding='global' elf-symbol-id='paddle_builder_destroy'>
<parameter type-id='5049f4c4'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_add_vector_input' binding='global' elf-symbol-id='paddle_builder_add_vector_input'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_add_image_input' binding='global' elf-symbol-id='paddle_builder_add_image_input'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<parameter type-id='8f92235e'/>
<parameter type-id='8f92235e'/>
<parameter type-id='8f92235e'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_add_ids_input' binding='global' elf-symbol-id='paddle_builder_add_ids_input'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_add_fc' binding='global' elf-symbol-id='paddle_builder_add_fc'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='3e40c10b'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_add_embedding' binding='global' elf-symbol-id='paddle_builder_add_embedding'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_add_convolution' binding='global' elf-symbol-id='paddle_builder_add_convolution'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<parameter type-id='8f92235e'/>
<parameter type-id='8f92235e'/>
<parameter type-id='b6913e1a'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_add_pooling' binding='global' elf-symbol-id='paddle_builder_add_pooling'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<parameter type-id='8f92235e'/>
<parameter type-id='25f3380a'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_add_batch_norm' binding='global' elf-symbol-id='paddle_builder_add_batch_norm'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<parameter type-id='8b84f64f'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_add_dropout' binding='global' elf-symbol-id='paddle_builder_add_dropout'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<parameter type-id='a0eb0f08'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_add_sum' binding='global' elf-symbol-id='paddle_builder_add_sum'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<parameter type-id='13956559'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='80f4b756'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_add_concat' binding='global' elf-symbol-id='paddle_builder_add_concat'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<parameter type-id='13956559'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_add_lstm' binding='global' elf-symbol-id='paddle_builder_add_lstm'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='de5514ba'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_add_gru' binding='global' elf-symbol-id='paddle_builder_add_gru'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='de5514ba'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_add_sequence_pooling' binding='global' elf-symbol-id='paddle_builder_add_sequence_pooling'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<parameter type-id='279e4229'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_add_cost' binding='global' elf-symbol-id='paddle_builder_add_cost'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<parameter type-id='9db469df'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<parameter type-id='8d9a1259'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_set_outputs' binding='global' elf-symbol-id='paddle_builder_set_outputs'>
<parameter type-id='5049f4c4'/>
<parameter type-id='13956559'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_cut' binding='global' elf-symbol-id='paddle_builder_cut'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_freeze' binding='global' elf-symbol-id='paddle_builder_freeze'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_get_layer_size' binding='global' elf-symbol-id='paddle_builder_get_layer_size'>
<parameter type-id='5049f4c4'/>
<parameter type-id='80f4b756'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_builder_get_config' binding='global' elf-symbol-id='paddle_builder_get_config'>
<parameter type-id='5049f4c4'/>
<parameter type-id='63e171df'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_create_from_builder' binding='global' elf-symbol-id='paddle_gradient_machine_create_from_builder'>
<parameter type-id='45e916d2'/>
<parameter type-id='5049f4c4'/>
<parameter type-id='c894953d'/>
<parameter type-id='c894953d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_evaluator_create' binding='global' elf-symbol-id='paddle_evaluator_create'>
<parameter type-id='83a55427'/>
<parameter type-id='45142e6b'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_evaluator_destroy' binding='global' elf-symbol-id='paddle_evaluator_destroy'>
<parameter type-id='8bfcde1e'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_evaluator_add_classification_error' binding='global' elf-symbol-id='paddle_evaluator_add_classification_error'>
<parameter type-id='8bfcde1e'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_evaluator_add_auc' binding='global' elf-symbol-id='paddle_evaluator_add_auc'>
<parameter type-id='8bfcde1e'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_evaluator_reset' binding='global' elf-symbol-id='paddle_evaluator_reset'>
<parameter type-id='8bfcde1e'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_evaluator_update' binding='global' elf-symbol-id='paddle_evaluator_update'>
<parameter type-id='8bfcde1e'/>
<parameter type-id='45142e6b'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_evaluator_get_count' binding='global' elf-symbol-id='paddle_evaluator_get_count'>
<parameter type-id='8bfcde1e'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_evaluator_get_name' binding='global' elf-symbol-id='paddle_evaluator_get_name'>
<parameter type-id='8bfcde1e'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='7d3cd834'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_evaluator_get_value' binding='global' elf-symbol-id='paddle_evaluator_get_value'>
<parameter type-id='8bfcde1e'/>
<parameter type-id='80f4b756'/>
<parameter type-id='7408d286'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gpu_get_info' binding='global' elf-symbol-id='paddle_gpu_get_info'>
<parameter type-id='7d3cd834'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gpu_synchronize' binding='global' elf-symbol-id='paddle_gpu_synchronize'>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gpu_allow_tf32' binding='global' elf-symbol-id='paddle_gpu_allow_tf32'>
<parameter type-id='c894953d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_init' binding='global' elf-symbol-id='paddle_init'>
<parameter type-id='95e97e5e'/>
<parameter type-id='9b23c9ad'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_init_thread' binding='global' elf-symbol-id='paddle_init_thread'>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_set_num_threads' binding='global' elf-symbol-id='paddle_set_num_threads'>
<parameter type-id='95e97e5e'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_get_runtime_info' binding='global' elf-symbol-id='paddle_get_runtime_info'>
<parameter type-id='7d3cd834'/>
<parameter type-id='7d3cd834'/>
<parameter type-id='7d3cd834'/>
<parameter type-id='7292109c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_activate' binding='global' elf-symbol-id='paddle_matrix_activate'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='28aea3a1'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_activate_derivative' binding='global' elf-symbol-id='paddle_matrix_activate_derivative'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='28aea3a1'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_add_row_vector' binding='global' elf-symbol-id='paddle_matrix_add_row_vector'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_mul_row_vector' binding='global' elf-symbol-id='paddle_matrix_mul_row_vector'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_div_row_vector' binding='global' elf-symbol-id='paddle_matrix_div_row_vector'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_add_column_vector' binding='global' elf-symbol-id='paddle_matrix_add_column_vector'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_mul_column_vector' binding='global' elf-symbol-id='paddle_matrix_mul_column_vector'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_cross_entropy' binding='global' elf-symbol-id='paddle_matrix_cross_entropy'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='525ba9e7'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_cross_entropy_gradient' binding='global' elf-symbol-id='paddle_matrix_cross_entropy_gradient'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='525ba9e7'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_softmax_cross_entropy' binding='global' elf-symbol-id='paddle_matrix_softmax_cross_entropy'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='525ba9e7'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_sum_of_squares' binding='global' elf-symbol-id='paddle_matrix_sum_of_squares'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_sum_of_squares_gradient' binding='global' elf-symbol-id='paddle_matrix_sum_of_squares_gradient'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_binary_cross_entropy' binding='global' elf-symbol-id='paddle_matrix_binary_cross_entropy'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_binary_cross_entropy_gradient' binding='global' elf-symbol-id='paddle_matrix_binary_cross_entropy_gradient'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_classification_error' binding='global' elf-symbol-id='paddle_matrix_classification_error'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='525ba9e7'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_fill' binding='global' elf-symbol-id='paddle_matrix_fill'>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_ivector_fill' binding='global' elf-symbol-id='paddle_ivector_fill'>
<parameter type-id='525ba9e7'/>
<parameter type-id='95e97e5e'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_copy_ivector' binding='global' elf-symbol-id='paddle_matrix_copy_ivector'>
<parameter type-id='017a2588'/>
<parameter type-id='525ba9e7'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_scale' binding='global' elf-symbol-id='paddle_matrix_scale'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_add' binding='global' elf-symbol-id='paddle_matrix_add'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_add_at_offset' binding='global' elf-symbol-id='paddle_matrix_add_at_offset'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_dot_mul' binding='global' elf-symbol-id='paddle_matrix_dot_mul'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_dot_div' binding='global' elf-symbol-id='paddle_matrix_dot_div'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_reciprocal' binding='global' elf-symbol-id='paddle_matrix_reciprocal'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_square' binding='global' elf-symbol-id='paddle_matrix_square'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_sqrt' binding='global' elf-symbol-id='paddle_matrix_sqrt'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_exp' binding='global' elf-symbol-id='paddle_matrix_exp'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_log' binding='global' elf-symbol-id='paddle_matrix_log'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_abs' binding='global' elf-symbol-id='paddle_matrix_abs'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_clip' binding='global' elf-symbol-id='paddle_matrix_clip'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_greater_than' binding='global' elf-symbol-id='paddle_matrix_greater_than'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_conv2d_get_output_size' binding='global' elf-symbol-id='paddle_conv2d_get_output_size'>
<parameter type-id='ddff2c0b'/>
<parameter type-id='5d6479ae'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_conv2d' binding='global' elf-symbol-id='paddle_matrix_conv2d'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='ddff2c0b'/>
<parameter type-id='28aea3a1'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_conv2d_input_gradient' binding='global' elf-symbol-id='paddle_matrix_conv2d_input_gradient'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='ddff2c0b'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_conv2d_filter_gradient' binding='global' elf-symbol-id='paddle_matrix_conv2d_filter_gradient'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='ddff2c0b'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_pool2d_get_output_size' binding='global' elf-symbol-id='paddle_pool2d_get_output_size'>
<parameter type-id='8c83af5f'/>
<parameter type-id='5d6479ae'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_pool2d' binding='global' elf-symbol-id='paddle_matrix_pool2d'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='8c83af5f'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_pool2d_gradient' binding='global' elf-symbol-id='paddle_matrix_pool2d_gradient'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='8c83af5f'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_select_rows' binding='global' elf-symbol-id='paddle_matrix_select_rows'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='525ba9e7'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_add_to_rows' binding='global' elf-symbol-id='paddle_matrix_add_to_rows'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='525ba9e7'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_vector_select' binding='global' elf-symbol-id='paddle_vector_select'>
<parameter type-id='f1b79b8e'/>
<parameter type-id='f1b79b8e'/>
<parameter type-id='525ba9e7'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_ivector_select' binding='global' elf-symbol-id='paddle_ivector_select'>
<parameter type-id='525ba9e7'/>
<parameter type-id='525ba9e7'/>
<parameter type-id='525ba9e7'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_mul' binding='global' elf-symbol-id='paddle_matrix_mul'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='c894953d'/>
<parameter type-id='017a2588'/>
<parameter type-id='c894953d'/>
<parameter type-id='95c25979'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_mul_bias_activate' binding='global' elf-symbol-id='paddle_matrix_mul_bias_activate'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='28aea3a1'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_transpose' binding='global' elf-symbol-id='paddle_matrix_transpose'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_next_seed' binding='global' elf-symbol-id='paddle_next_seed'>
<return type-id='9c313c2d'/>
</function-decl>
<function-decl name='paddle_matrix_random_uniform' binding='global' elf-symbol-id='paddle_matrix_random_uniform'>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<parameter type-id='95c25979'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_random_normal' binding='global' elf-symbol-id='paddle_matrix_random_normal'>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<parameter type-id='95c25979'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_sum_rows' binding='global' elf-symbol-id='paddle_matrix_sum_rows'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_sum_columns' binding='global' elf-symbol-id='paddle_matrix_sum_columns'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_row_dot' binding='global' elf-symbol-id='paddle_matrix_row_dot'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_row_max' binding='global' elf-symbol-id='paddle_matrix_row_max'>
<parameter type-id='017a2588'/>
<parameter type-id='525ba9e7'/>
<parameter type-id='017a2588'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_get_sum' binding='global' elf-symbol-id='paddle_matrix_get_sum'>
<parameter type-id='017a2588'/>
<parameter type-id='27e3758c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_get_abs_sum' binding='global' elf-symbol-id='paddle_matrix_get_abs_sum'>
<parameter type-id='017a2588'/>
<parameter type-id='27e3758c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_get_min' binding='global' elf-symbol-id='paddle_matrix_get_min'>
<parameter type-id='017a2588'/>
<parameter type-id='27e3758c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_get_max' binding='global' elf-symbol-id='paddle_matrix_get_max'>
<parameter type-id='017a2588'/>
<parameter type-id='27e3758c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_get_abs_max' binding='global' elf-symbol-id='paddle_matrix_get_abs_max'>
<parameter type-id='017a2588'/>
<parameter type-id='27e3758c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_ivector_get_summary' binding='global' elf-symbol-id='paddle_ivector_get_summary'>
<parameter type-id='525ba9e7'/>
<parameter type-id='cb785ebf'/>
<parameter type-id='7292109c'/>
<parameter type-id='7292109c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_sgd_update' binding='global' elf-symbol-id='paddle_matrix_sgd_update'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='c5b757b1'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_torch_momentum_update' binding='global' elf-symbol-id='paddle_matrix_torch_momentum_update'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='c5b757b1'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_adagrad_update' binding='global' elf-symbol-id='paddle_matrix_adagrad_update'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='c5b757b1'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_decayed_adagrad_update' binding='global' elf-symbol-id='paddle_matrix_decayed_adagrad_update'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='c5b757b1'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_rmsprop_update' binding='global' elf-symbol-id='paddle_matrix_rmsprop_update'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='c5b757b1'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_adadelta_update' binding='global' elf-symbol-id='paddle_matrix_adadelta_update'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='c5b757b1'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_adam_update' binding='global' elf-symbol-id='paddle_matrix_adam_update'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='c5b757b1'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_adamax_update' binding='global' elf-symbol-id='paddle_matrix_adamax_update'>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='017a2588'/>
<parameter type-id='c5b757b1'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_apply_l1' binding='global' elf-symbol-id='paddle_matrix_apply_l1'>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_apply_l2' binding='global' elf-symbol-id='paddle_matrix_apply_l2'>
<parameter type-id='017a2588'/>
<parameter type-id='95c25979'/>
<parameter type-id='95c25979'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_save_directory' binding='global' elf-symbol-id='paddle_gradient_machine_save_directory'>
<parameter type-id='45142e6b'/>
<parameter type-id='80f4b756'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_save_archive' binding='global' elf-symbol-id='paddle_gradient_machine_save_archive'>
<parameter type-id='45142e6b'/>
<parameter type-id='80f4b756'/>
<parameter type-id='c894953d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_save_merged' binding='global' elf-symbol-id='paddle_gradient_machine_save_merged'>
<parameter type-id='45142e6b'/>
<parameter type-id='80f4b756'/>
<parameter type-id='13956559'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_save_inference_config' binding='global' elf-symbol-id='paddle_gradient_machine_save_inference_config'>
<parameter type-id='45142e6b'/>
<parameter type-id='80f4b756'/>
<parameter type-id='13956559'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_save_config' binding='global' elf-symbol-id='paddle_gradient_machine_save_config'>
<parameter type-id='45142e6b'/>
<parameter type-id='80f4b756'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_dtype_size' binding='global' elf-symbol-id='paddle_dtype_size'>
<parameter type-id='15c7d4b7'/>
<return type-id='9c313c2d'/>
</function-decl>
<function-decl name='paddle_dtype_name' binding='global' elf-symbol-id='paddle_dtype_name'>
<parameter type-id='15c7d4b7'/>
<return type-id='80f4b756'/>
</function-decl>
<function-decl name='paddle_tensor_create_none' binding='global' elf-symbol-id='paddle_tensor_create_none'>
<return type-id='bcd3d8c0'/>
</function-decl>
<function-decl name='paddle_tensor_create' binding='global' elf-symbol-id='paddle_tensor_create'>
<parameter type-id='505bed1a'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='15c7d4b7'/>
<parameter type-id='66ecfe60'/>
<return type-id='bcd3d8c0'/>
</function-decl>
<function-decl name='paddle_tensor_from_blob' binding='global' elf-symbol-id='paddle_tensor_from_blob'>
<parameter type-id='eaa32e2f'/>
<parameter type-id='505bed1a'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='15c7d4b7'/>
<parameter type-id='9c711faf'/>
<return type-id='bcd3d8c0'/>
</function-decl>
<function-decl name='paddle_tensor_destroy' binding='global' elf-symbol-id='paddle_tensor_destroy'>
<parameter type-id='bcd3d8c0'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_get_shape' binding='global' elf-symbol-id='paddle_tensor_get_shape'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='b0b66290'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_get_strides' binding='global' elf-symbol-id='paddle_tensor_get_strides'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='b0b66290'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_get_size' binding='global' elf-symbol-id='paddle_tensor_get_size'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_get_capacity' binding='global' elf-symbol-id='paddle_tensor_get_capacity'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_get_dtype' binding='global' elf-symbol-id='paddle_tensor_get_dtype'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='a6bb582c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_get_layout' binding='global' elf-symbol-id='paddle_tensor_get_layout'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='fe250da6'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_set_layout' binding='global' elf-symbol-id='paddle_tensor_set_layout'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='ad868eeb'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_get_place' binding='global' elf-symbol-id='paddle_tensor_get_place'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='0b489891'/>
<parameter type-id='7292109c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_is_contiguous' binding='global' elf-symbol-id='paddle_tensor_is_contiguous'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='d8e6b335'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_is_read_only' binding='global' elf-symbol-id='paddle_tensor_is_read_only'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='d8e6b335'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_get_buffer' binding='global' elf-symbol-id='paddle_tensor_get_buffer'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='63e171df'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_get_const_buffer' binding='global' elf-symbol-id='paddle_tensor_get_const_buffer'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='63e171df'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_set_lod' binding='global' elf-symbol-id='paddle_tensor_set_lod'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='2764f2c0'/>
<parameter type-id='713a56f5'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_get_lod_levels' binding='global' elf-symbol-id='paddle_tensor_get_lod_levels'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_get_lod' binding='global' elf-symbol-id='paddle_tensor_get_lod'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='1dd6c10d'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_resize' binding='global' elf-symbol-id='paddle_tensor_resize'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='505bed1a'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_reshape' binding='global' elf-symbol-id='paddle_tensor_reshape'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='505bed1a'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_allocate' binding='global' elf-symbol-id='paddle_tensor_allocate'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='505bed1a'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='15c7d4b7'/>
<parameter type-id='66ecfe60'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_share' binding='global' elf-symbol-id='paddle_tensor_share'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='bcd3d8c0'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_slice' binding='global' elf-symbol-id='paddle_tensor_slice'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_make_contiguous' binding='global' elf-symbol-id='paddle_tensor_make_contiguous'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='bcd3d8c0'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_copy_to' binding='global' elf-symbol-id='paddle_tensor_copy_to'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='66ecfe60'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_cast' binding='global' elf-symbol-id='paddle_tensor_cast'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='15c7d4b7'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_copy' binding='global' elf-symbol-id='paddle_tensor_copy'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='bcd3d8c0'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_set_value' binding='global' elf-symbol-id='paddle_tensor_set_value'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='eaa32e2f'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_get_value' binding='global' elf-symbol-id='paddle_tensor_get_value'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='eaa32e2f'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_make_from_matrix' binding='global' elf-symbol-id='paddle_tensor_make_from_matrix'>
<parameter type-id='017a2588'/>
<return type-id='bcd3d8c0'/>
</function-decl>
<function-decl name='paddle_tensor_make_from_vector' binding='global' elf-symbol-id='paddle_tensor_make_from_vector'>
<parameter type-id='f1b79b8e'/>
<return type-id='bcd3d8c0'/>
</function-decl>
<function-decl name='paddle_tensor_make_from_ivector' binding='global' elf-symbol-id='paddle_tensor_make_from_ivector'>
<parameter type-id='525ba9e7'/>
<return type-id='bcd3d8c0'/>
</function-decl>
<function-decl name='paddle_tensor_make_from_arguments' binding='global' elf-symbol-id='paddle_tensor_make_from_arguments'>
<parameter type-id='8d94aea3'/>
<parameter type-id='9c313c2d'/>
<return type-id='bcd3d8c0'/>
</function-decl>
<function-decl name='paddle_tensor_remake_from_matrix' binding='global' elf-symbol-id='paddle_tensor_remake_from_matrix'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='017a2588'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_remake_from_vector' binding='global' elf-symbol-id='paddle_tensor_remake_from_vector'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='f1b79b8e'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_remake_from_ivector' binding='global' elf-symbol-id='paddle_tensor_remake_from_ivector'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='525ba9e7'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_remake_from_arguments' binding='global' elf-symbol-id='paddle_tensor_remake_from_arguments'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='8d94aea3'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_view_tensor' binding='global' elf-symbol-id='paddle_matrix_view_tensor'>
<parameter type-id='017a2588'/>
<parameter type-id='bcd3d8c0'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_vector_view_tensor' binding='global' elf-symbol-id='paddle_vector_view_tensor'>
<parameter type-id='f1b79b8e'/>
<parameter type-id='bcd3d8c0'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_ivector_view_tensor' binding='global' elf-symbol-id='paddle_ivector_view_tensor'>
<parameter type-id='525ba9e7'/>
<parameter type-id='bcd3d8c0'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_arguments_view_tensor' binding='global' elf-symbol-id='paddle_arguments_view_tensor'>
<parameter type-id='8d94aea3'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='bcd3d8c0'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_matrix_move_tensor' binding='global' elf-symbol-id='paddle_matrix_move_tensor'>
<parameter type-id='017a2588'/>
<parameter type-id='bcd3d8c0'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_vector_move_tensor' binding='global' elf-symbol-id='paddle_vector_move_tensor'>
<parameter type-id='f1b79b8e'/>
<parameter type-id='bcd3d8c0'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_ivector_move_tensor' binding='global' elf-symbol-id='paddle_ivector_move_tensor'>
<parameter type-id='525ba9e7'/>
<parameter type-id='bcd3d8c0'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_arguments_move_tensor' binding='global' elf-symbol-id='paddle_arguments_move_tensor'>
<parameter type-id='8d94aea3'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='bcd3d8c0'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_from_dlpack' binding='global' elf-symbol-id='paddle_tensor_from_dlpack'>
<parameter type-id='3cfca5d7'/>
<return type-id='bcd3d8c0'/>
</function-decl>
<function-decl name='paddle_tensor_from_dlpack_versioned' binding='global' elf-symbol-id='paddle_tensor_from_dlpack_versioned'>
<parameter type-id='2e154b9e'/>
<return type-id='bcd3d8c0'/>
</function-decl>
<function-decl name='paddle_tensor_to_dlpack' binding='global' elf-symbol-id='paddle_tensor_to_dlpack'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='feb94d47'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_to_dlpack_versioned' binding='global' elf-symbol-id='paddle_tensor_to_dlpack_versioned'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='3f862c5c'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_create_for_training_from_buffer' binding='global' elf-symbol-id='paddle_gradient_machine_create_for_training_from_buffer'>
<parameter type-id='45e916d2'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='c894953d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_create_for_training_from_file' binding='global' elf-symbol-id='paddle_gradient_machine_create_for_training_from_file'>
<parameter type-id='45e916d2'/>
<parameter type-id='80f4b756'/>
<parameter type-id='c894953d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_set_seed' binding='global' elf-symbol-id='paddle_gradient_machine_set_seed'>
<parameter type-id='45142e6b'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_forward_backward' binding='global' elf-symbol-id='paddle_gradient_machine_forward_backward'>
<parameter type-id='45142e6b'/>
<parameter type-id='8d94aea3'/>
<parameter type-id='8d94aea3'/>
<parameter type-id='9073bd55'/>
<parameter type-id='eaa32e2f'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_backward' binding='global' elf-symbol-id='paddle_gradient_machine_backward'>
<parameter type-id='45142e6b'/>
<parameter type-id='8d94aea3'/>
<parameter type-id='9073bd55'/>
<parameter type-id='eaa32e2f'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_get_cost' binding='global' elf-symbol-id='paddle_gradient_machine_get_cost'>
<parameter type-id='45142e6b'/>
<parameter type-id='7408d286'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_want_input_gradient' binding='global' elf-symbol-id='paddle_gradient_machine_want_input_gradient'>
<parameter type-id='45142e6b'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='c894953d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_get_input_gradient' binding='global' elf-symbol-id='paddle_gradient_machine_get_input_gradient'>
<parameter type-id='45142e6b'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='017a2588'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_get_parameter_count' binding='global' elf-symbol-id='paddle_gradient_machine_get_parameter_count'>
<parameter type-id='45142e6b'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_get_parameter_info' binding='global' elf-symbol-id='paddle_gradient_machine_get_parameter_info'>
<parameter type-id='45142e6b'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='78bd8680'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_find_parameter' binding='global' elf-symbol-id='paddle_gradient_machine_find_parameter'>
<parameter type-id='45142e6b'/>
<parameter type-id='80f4b756'/>
<parameter type-id='5d6479ae'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_get_parameter_value' binding='global' elf-symbol-id='paddle_gradient_machine_get_parameter_value'>
<parameter type-id='45142e6b'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='017a2588'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_get_parameter_gradient' binding='global' elf-symbol-id='paddle_gradient_machine_get_parameter_gradient'>
<parameter type-id='45142e6b'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='017a2588'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_get_gradient_rows' binding='global' elf-symbol-id='paddle_gradient_machine_get_gradient_rows'>
<parameter type-id='45142e6b'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='525ba9e7'/>
<parameter type-id='d8e6b335'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_add_gradient_rows' binding='global' elf-symbol-id='paddle_gradient_machine_add_gradient_rows'>
<parameter type-id='45142e6b'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='525ba9e7'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_gradient_machine_clear_gradients' binding='global' elf-symbol-id='paddle_gradient_machine_clear_gradients'>
<parameter type-id='45142e6b'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_updater_settings_init' binding='global' elf-symbol-id='paddle_updater_settings_init'>
<parameter type-id='65f1fe35'/>
<parameter type-id='0268b4a1'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_updater_create' binding='global' elf-symbol-id='paddle_updater_create'>
<parameter type-id='5fe08e5f'/>
<parameter type-id='45142e6b'/>
<parameter type-id='2ba27d74'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_updater_create_from_config' binding='global' elf-symbol-id='paddle_updater_create_from_config'>
<parameter type-id='5fe08e5f'/>
<parameter type-id='45142e6b'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_updater_destroy' binding='global' elf-symbol-id='paddle_updater_destroy'>
<parameter type-id='0d7ce806'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_updater_step' binding='global' elf-symbol-id='paddle_updater_step'>
<parameter type-id='0d7ce806'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_updater_finish_pass' binding='global' elf-symbol-id='paddle_updater_finish_pass'>
<parameter type-id='0d7ce806'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_updater_catch_up' binding='global' elf-symbol-id='paddle_updater_catch_up'>
<parameter type-id='0d7ce806'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_updater_apply_average' binding='global' elf-symbol-id='paddle_updater_apply_average'>
<parameter type-id='0d7ce806'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_updater_restore_weights' binding='global' elf-symbol-id='paddle_updater_restore_weights'>
<parameter type-id='0d7ce806'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_updater_get_rate' binding='global' elf-symbol-id='paddle_updater_get_rate'>
<parameter type-id='0d7ce806'/>
<parameter type-id='7408d286'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_updater_set_rate' binding='global' elf-symbol-id='paddle_updater_set_rate'>
<parameter type-id='0d7ce806'/>
<parameter type-id='a0eb0f08'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_updater_get_progress' binding='global' elf-symbol-id='paddle_updater_get_progress'>
<parameter type-id='0d7ce806'/>
<parameter type-id='008618db'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_updater_get_parameter_settings' binding='global' elf-symbol-id='paddle_updater_get_parameter_settings'>
<parameter type-id='0d7ce806'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='07f1c507'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_updater_set_parameter_settings' binding='global' elf-symbol-id='paddle_updater_set_parameter_settings'>
<parameter type-id='0d7ce806'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='7dd15b52'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_updater_save_checkpoint' binding='global' elf-symbol-id='paddle_updater_save_checkpoint'>
<parameter type-id='0d7ce806'/>
<parameter type-id='80f4b756'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_updater_load_checkpoint' binding='global' elf-symbol-id='paddle_updater_load_checkpoint'>
<parameter type-id='0d7ce806'/>
<parameter type-id='80f4b756'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_variable_create_none' binding='global' elf-symbol-id='paddle_variable_create_none'>
<return type-id='7374ae99'/>
</function-decl>
<function-decl name='paddle_variable_destroy' binding='global' elf-symbol-id='paddle_variable_destroy'>
<parameter type-id='7374ae99'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_variable_get_kind' binding='global' elf-symbol-id='paddle_variable_get_kind'>
<parameter type-id='7374ae99'/>
<parameter type-id='5919d97d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_variable_set_tensor' binding='global' elf-symbol-id='paddle_variable_set_tensor'>
<parameter type-id='7374ae99'/>
<parameter type-id='bcd3d8c0'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_variable_set_selected_rows' binding='global' elf-symbol-id='paddle_variable_set_selected_rows'>
<parameter type-id='7374ae99'/>
<parameter type-id='505bed1a'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='9da381c4'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_variable_get_tensor' binding='global' elf-symbol-id='paddle_variable_get_tensor'>
<parameter type-id='7374ae99'/>
<parameter type-id='bcd3d8c0'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_variable_get_selected_rows' binding='global' elf-symbol-id='paddle_variable_get_selected_rows'>
<parameter type-id='7374ae99'/>
<parameter type-id='b0b66290'/>
<parameter type-id='5d6479ae'/>
<parameter type-id='cb785ebf'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_make_from_input' binding='global' elf-symbol-id='paddle_tensor_make_from_input'>
<parameter type-id='7374ae99'/>
<parameter type-id='9438d924'/>
<return type-id='bcd3d8c0'/>
</function-decl>
<function-decl name='paddle_tensor_make_from_output' binding='global' elf-symbol-id='paddle_tensor_make_from_output'>
<parameter type-id='7374ae99'/>
<parameter type-id='9438d924'/>
<return type-id='bcd3d8c0'/>
</function-decl>
<function-decl name='paddle_tensor_remake_from_input' binding='global' elf-symbol-id='paddle_tensor_remake_from_input'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='7374ae99'/>
<parameter type-id='9438d924'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_remake_from_output' binding='global' elf-symbol-id='paddle_tensor_remake_from_output'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='7374ae99'/>
<parameter type-id='9438d924'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_tensor_from_ov' binding='global' elf-symbol-id='paddle_tensor_from_ov'>
<parameter type-id='4c0cb152'/>
<return type-id='bcd3d8c0'/>
</function-decl>
<function-decl name='paddle_tensor_to_ov' binding='global' elf-symbol-id='paddle_tensor_to_ov'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='3ece0f6f'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_team_create' binding='global' elf-symbol-id='paddle_team_create'>
<parameter type-id='a3712fe7'/>
<parameter type-id='45142e6b'/>
<parameter type-id='0013bf71'/>
<parameter type-id='9c313c2d'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_team_destroy' binding='global' elf-symbol-id='paddle_team_destroy'>
<parameter type-id='6aebb3f0'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_team_broadcast_weights' binding='global' elf-symbol-id='paddle_team_broadcast_weights'>
<parameter type-id='6aebb3f0'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_team_forward_backward' binding='global' elf-symbol-id='paddle_team_forward_backward'>
<parameter type-id='6aebb3f0'/>
<parameter type-id='8d94aea3'/>
<parameter type-id='8d94aea3'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='bcc6d38b'/>
<return type-id='00b69795'/>
</function-decl>
<function-decl name='paddle_create_optimizer' binding='global' elf-symbol-id='paddle_create_optimizer'>
<parameter type-id='354f7eb9'/>
<parameter type-id='95e97e5e'/>
<parameter type-id='cd842a4c'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='95e97e5e'/>
<parameter type-id='80f4b756'/>
<parameter type-id='95e97e5e'/>
<return type-id='537c98a5'/>
</function-decl>
<function-decl name='paddle_release_optimizer' binding='global' elf-symbol-id='paddle_release_optimizer'>
<parameter type-id='537c98a5'/>
<return type-id='95e97e5e'/>
</function-decl>
<function-decl name='paddle_update_parameter' binding='global' elf-symbol-id='paddle_update_parameter'>
<parameter type-id='537c98a5'/>
<parameter type-id='cd842a4c'/>
<parameter type-id='eaa32e2f'/>
<parameter type-id='95e97e5e'/>
<return type-id='95e97e5e'/>
</function-decl>
<function-decl name='paddle_optimizer_get_weights' binding='global' elf-symbol-id='paddle_optimizer_get_weights'>
<parameter type-id='537c98a5'/>
<parameter type-id='63e171df'/>
<return type-id='95e97e5e'/>
</function-decl>
<function-decl name='paddle_optimizer_get_state' binding='global' elf-symbol-id='paddle_optimizer_get_state'>
<parameter type-id='537c98a5'/>
<parameter type-id='7d3cd834'/>
<return type-id='95e97e5e'/>
</function-decl>
<function-decl name='PD_ConfigCreate' binding='global' elf-symbol-id='PD_ConfigCreate'>
<return type-id='545cdf8a'/>
</function-decl>
<function-decl name='PD_ConfigDestroy' binding='global' elf-symbol-id='PD_ConfigDestroy'>
<parameter type-id='545cdf8a'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigIsValid' binding='global' elf-symbol-id='PD_ConfigIsValid'>
<parameter type-id='545cdf8a'/>
<return type-id='dcdcb445'/>
</function-decl>
<function-decl name='PD_ConfigSummary' binding='global' elf-symbol-id='PD_ConfigSummary'>
<parameter type-id='545cdf8a'/>
<return type-id='b8210a48'/>
</function-decl>
<function-decl name='PD_ConfigSetModel' binding='global' elf-symbol-id='PD_ConfigSetModel'>
<parameter type-id='545cdf8a'/>
<parameter type-id='80f4b756'/>
<parameter type-id='80f4b756'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigSetProgFile' binding='global' elf-symbol-id='PD_ConfigSetProgFile'>
<parameter type-id='545cdf8a'/>
<parameter type-id='80f4b756'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigSetParamsFile' binding='global' elf-symbol-id='PD_ConfigSetParamsFile'>
<parameter type-id='545cdf8a'/>
<parameter type-id='80f4b756'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigGetProgFile' binding='global' elf-symbol-id='PD_ConfigGetProgFile'>
<parameter type-id='545cdf8a'/>
<return type-id='80f4b756'/>
</function-decl>
<function-decl name='PD_ConfigGetParamsFile' binding='global' elf-symbol-id='PD_ConfigGetParamsFile'>
<parameter type-id='545cdf8a'/>
<return type-id='80f4b756'/>
</function-decl>
<function-decl name='PD_ConfigSetModelDir' binding='global' elf-symbol-id='PD_ConfigSetModelDir'>
<parameter type-id='545cdf8a'/>
<parameter type-id='80f4b756'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigGetModelDir' binding='global' elf-symbol-id='PD_ConfigGetModelDir'>
<parameter type-id='545cdf8a'/>
<return type-id='80f4b756'/>
</function-decl>
<function-decl name='PD_ConfigSetModelBuffer' binding='global' elf-symbol-id='PD_ConfigSetModelBuffer'>
<parameter type-id='545cdf8a'/>
<parameter type-id='80f4b756'/>
<parameter type-id='b59d7dce'/>
<parameter type-id='80f4b756'/>
<parameter type-id='b59d7dce'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigModelFromMemory' binding='global' elf-symbol-id='PD_ConfigModelFromMemory'>
<parameter type-id='545cdf8a'/>
<return type-id='dcdcb445'/>
</function-decl>
<function-decl name='PD_ConfigEnableUseGpu' binding='global' elf-symbol-id='PD_ConfigEnableUseGpu'>
<parameter type-id='545cdf8a'/>
<parameter type-id='9c313c2d'/>
<parameter type-id='3ff5601b'/>
<parameter type-id='e2ee6f07'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigDisableGpu' binding='global' elf-symbol-id='PD_ConfigDisableGpu'>
<parameter type-id='545cdf8a'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigUseGpu' binding='global' elf-symbol-id='PD_ConfigUseGpu'>
<parameter type-id='545cdf8a'/>
<return type-id='dcdcb445'/>
</function-decl>
<function-decl name='PD_ConfigGpuDeviceId' binding='global' elf-symbol-id='PD_ConfigGpuDeviceId'>
<parameter type-id='545cdf8a'/>
<return type-id='3ff5601b'/>
</function-decl>
<function-decl name='PD_ConfigMemoryPoolInitSizeMb' binding='global' elf-symbol-id='PD_ConfigMemoryPoolInitSizeMb'>
<parameter type-id='545cdf8a'/>
<return type-id='3ff5601b'/>
</function-decl>
<function-decl name='PD_ConfigSetCpuMathLibraryNumThreads' binding='global' elf-symbol-id='PD_ConfigSetCpuMathLibraryNumThreads'>
<parameter type-id='545cdf8a'/>
<parameter type-id='3ff5601b'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigGetCpuMathLibraryNumThreads' binding='global' elf-symbol-id='PD_ConfigGetCpuMathLibraryNumThreads'>
<parameter type-id='545cdf8a'/>
<return type-id='3ff5601b'/>
</function-decl>
<function-decl name='PD_ConfigSwitchIrOptim' binding='global' elf-symbol-id='PD_ConfigSwitchIrOptim'>
<parameter type-id='545cdf8a'/>
<parameter type-id='dcdcb445'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigSwitchIrDebug' binding='global' elf-symbol-id='PD_ConfigSwitchIrDebug'>
<parameter type-id='545cdf8a'/>
<parameter type-id='dcdcb445'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigEnableMemoryOptim' binding='global' elf-symbol-id='PD_ConfigEnableMemoryOptim'>
<parameter type-id='545cdf8a'/>
<parameter type-id='dcdcb445'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigEnableMKLDNN' binding='global' elf-symbol-id='PD_ConfigEnableMKLDNN'>
<parameter type-id='545cdf8a'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigEnableCudnn' binding='global' elf-symbol-id='PD_ConfigEnableCudnn'>
<parameter type-id='545cdf8a'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigEnableProfile' binding='global' elf-symbol-id='PD_ConfigEnableProfile'>
<parameter type-id='545cdf8a'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigDisableGlogInfo' binding='global' elf-symbol-id='PD_ConfigDisableGlogInfo'>
<parameter type-id='545cdf8a'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigSetMkldnnCacheCapacity' binding='global' elf-symbol-id='PD_ConfigSetMkldnnCacheCapacity'>
<parameter type-id='545cdf8a'/>
<parameter type-id='3ff5601b'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigSetOptimCacheDir' binding='global' elf-symbol-id='PD_ConfigSetOptimCacheDir'>
<parameter type-id='545cdf8a'/>
<parameter type-id='80f4b756'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigDeletePass' binding='global' elf-symbol-id='PD_ConfigDeletePass'>
<parameter type-id='545cdf8a'/>
<parameter type-id='80f4b756'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_ConfigIrOptim' binding='global' elf-symbol-id='PD_ConfigIrOptim'>
<parameter type-id='545cdf8a'/>
<return type-id='dcdcb445'/>
</function-decl>
<function-decl name='PD_ConfigMemoryOptimEnabled' binding='global' elf-symbol-id='PD_ConfigMemoryOptimEnabled'>
<parameter type-id='545cdf8a'/>
<return type-id='dcdcb445'/>
</function-decl>
<function-decl name='PD_ConfigMkldnnEnabled' binding='global' elf-symbol-id='PD_ConfigMkldnnEnabled'>
<parameter type-id='545cdf8a'/>
<return type-id='dcdcb445'/>
</function-decl>
<function-decl name='PD_ConfigCudnnEnabled' binding='global' elf-symbol-id='PD_ConfigCudnnEnabled'>
<parameter type-id='545cdf8a'/>
<return type-id='dcdcb445'/>
</function-decl>
<function-decl name='PD_ConfigProfileEnabled' binding='global' elf-symbol-id='PD_ConfigProfileEnabled'>
<parameter type-id='545cdf8a'/>
<return type-id='dcdcb445'/>
</function-decl>
<function-decl name='PD_ConfigGlogInfoDisabled' binding='global' elf-symbol-id='PD_ConfigGlogInfoDisabled'>
<parameter type-id='545cdf8a'/>
<return type-id='dcdcb445'/>
</function-decl>
<function-decl name='PD_TensorCreate' binding='global' elf-symbol-id='PD_TensorCreate'>
<parameter type-id='80f4b756'/>
<parameter type-id='1df6b63c'/>
<return type-id='8fed594b'/>
</function-decl>
<function-decl name='PD_TensorDestroy' binding='global' elf-symbol-id='PD_TensorDestroy'>
<parameter type-id='8fed594b'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_TensorReshape' binding='global' elf-symbol-id='PD_TensorReshape'>
<parameter type-id='8fed594b'/>
<parameter type-id='b59d7dce'/>
<parameter type-id='4aafb922'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_TensorMutableDataFloat' binding='global' elf-symbol-id='PD_TensorMutableDataFloat'>
<parameter type-id='8fed594b'/>
<parameter type-id='1df6b63c'/>
<return type-id='361f7a7d'/>
</function-decl>
<function-decl name='PD_TensorMutableDataInt64' binding='global' elf-symbol-id='PD_TensorMutableDataInt64'>
<parameter type-id='8fed594b'/>
<parameter type-id='1df6b63c'/>
<return type-id='cb785ebf'/>
</function-decl>
<function-decl name='PD_TensorMutableDataInt32' binding='global' elf-symbol-id='PD_TensorMutableDataInt32'>
<parameter type-id='8fed594b'/>
<parameter type-id='1df6b63c'/>
<return type-id='4aafb922'/>
</function-decl>
<function-decl name='PD_TensorMutableDataUint8' binding='global' elf-symbol-id='PD_TensorMutableDataUint8'>
<parameter type-id='8fed594b'/>
<parameter type-id='1df6b63c'/>
<return type-id='ae3e8ca6'/>
</function-decl>
<function-decl name='PD_TensorMutableDataInt8' binding='global' elf-symbol-id='PD_TensorMutableDataInt8'>
<parameter type-id='8fed594b'/>
<parameter type-id='1df6b63c'/>
<return type-id='256d5229'/>
</function-decl>
<function-decl name='PD_TensorDataFloat' binding='global' elf-symbol-id='PD_TensorDataFloat'>
<parameter type-id='8fed594b'/>
<parameter type-id='1364a455'/>
<parameter type-id='4aafb922'/>
<return type-id='361f7a7d'/>
</function-decl>
<function-decl name='PD_TensorDataInt64' binding='global' elf-symbol-id='PD_TensorDataInt64'>
<parameter type-id='8fed594b'/>
<parameter type-id='1364a455'/>
<parameter type-id='4aafb922'/>
<return type-id='cb785ebf'/>
</function-decl>
<function-decl name='PD_TensorDataInt32' binding='global' elf-symbol-id='PD_TensorDataInt32'>
<parameter type-id='8fed594b'/>
<parameter type-id='1364a455'/>
<parameter type-id='4aafb922'/>
<return type-id='4aafb922'/>
</function-decl>
<function-decl name='PD_TensorDataUint8' binding='global' elf-symbol-id='PD_TensorDataUint8'>
<parameter type-id='8fed594b'/>
<parameter type-id='1364a455'/>
<parameter type-id='4aafb922'/>
<return type-id='ae3e8ca6'/>
</function-decl>
<function-decl name='PD_TensorDataInt8' binding='global' elf-symbol-id='PD_TensorDataInt8'>
<parameter type-id='8fed594b'/>
<parameter type-id='1364a455'/>
<parameter type-id='4aafb922'/>
<return type-id='256d5229'/>
</function-decl>
<function-decl name='PD_TensorCopyFromCpuFloat' binding='global' elf-symbol-id='PD_TensorCopyFromCpuFloat'>
<parameter type-id='8fed594b'/>
<parameter type-id='bc47ccdc'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_TensorCopyFromCpuInt64' binding='global' elf-symbol-id='PD_TensorCopyFromCpuInt64'>
<parameter type-id='8fed594b'/>
<parameter type-id='505bed1a'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_TensorCopyFromCpuInt32' binding='global' elf-symbol-id='PD_TensorCopyFromCpuInt32'>
<parameter type-id='8fed594b'/>
<parameter type-id='1f526493'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_TensorCopyFromCpuUint8' binding='global' elf-symbol-id='PD_TensorCopyFromCpuUint8'>
<parameter type-id='8fed594b'/>
<parameter type-id='9f7200cf'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_TensorCopyFromCpuInt8' binding='global' elf-symbol-id='PD_TensorCopyFromCpuInt8'>
<parameter type-id='8fed594b'/>
<parameter type-id='a06445da'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_TensorCopyToCpuFloat' binding='global' elf-symbol-id='PD_TensorCopyToCpuFloat'>
<parameter type-id='8fed594b'/>
<parameter type-id='361f7a7d'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_TensorCopyToCpuInt64' binding='global' elf-symbol-id='PD_TensorCopyToCpuInt64'>
<parameter type-id='8fed594b'/>
<parameter type-id='cb785ebf'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_TensorCopyToCpuInt32' binding='global' elf-symbol-id='PD_TensorCopyToCpuInt32'>
<parameter type-id='8fed594b'/>
<parameter type-id='4aafb922'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_TensorCopyToCpuUint8' binding='global' elf-symbol-id='PD_TensorCopyToCpuUint8'>
<parameter type-id='8fed594b'/>
<parameter type-id='ae3e8ca6'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_TensorCopyToCpuInt8' binding='global' elf-symbol-id='PD_TensorCopyToCpuInt8'>
<parameter type-id='8fed594b'/>
<parameter type-id='256d5229'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_TensorGetShape' binding='global' elf-symbol-id='PD_TensorGetShape'>
<parameter type-id='8fed594b'/>
<return type-id='ba1f1fe3'/>
</function-decl>
<function-decl name='PD_TensorSetLod' binding='global' elf-symbol-id='PD_TensorSetLod'>
<parameter type-id='8fed594b'/>
<parameter type-id='ae7ae66c'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_TensorGetLod' binding='global' elf-symbol-id='PD_TensorGetLod'>
<parameter type-id='8fed594b'/>
<return type-id='ae7ae66c'/>
</function-decl>
<function-decl name='PD_TensorGetName' binding='global' elf-symbol-id='PD_TensorGetName'>
<parameter type-id='8fed594b'/>
<return type-id='80f4b756'/>
</function-decl>
<function-decl name='PD_TensorGetDataType' binding='global' elf-symbol-id='PD_TensorGetDataType'>
<parameter type-id='8fed594b'/>
<return type-id='599bf455'/>
</function-decl>
<function-decl name='PD_PredictorCreate' binding='global' elf-symbol-id='PD_PredictorCreate'>
<parameter type-id='545cdf8a'/>
<return type-id='6ed30fb8'/>
</function-decl>
<function-decl name='PD_PredictorClone' binding='global' elf-symbol-id='PD_PredictorClone'>
<parameter type-id='6ed30fb8'/>
<return type-id='6ed30fb8'/>
</function-decl>
<function-decl name='PD_PredictorDestroy' binding='global' elf-symbol-id='PD_PredictorDestroy'>
<parameter type-id='6ed30fb8'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_PredictorGetInputNum' binding='global' elf-symbol-id='PD_PredictorGetInputNum'>
<parameter type-id='6ed30fb8'/>
<return type-id='b59d7dce'/>
</function-decl>
<function-decl name='PD_PredictorGetOutputNum' binding='global' elf-symbol-id='PD_PredictorGetOutputNum'>
<parameter type-id='6ed30fb8'/>
<return type-id='b59d7dce'/>
</function-decl>
<function-decl name='PD_PredictorGetInputNames' binding='global' elf-symbol-id='PD_PredictorGetInputNames'>
<parameter type-id='6ed30fb8'/>
<return type-id='bf5c64e1'/>
</function-decl>
<function-decl name='PD_PredictorGetOutputNames' binding='global' elf-symbol-id='PD_PredictorGetOutputNames'>
<parameter type-id='6ed30fb8'/>
<return type-id='bf5c64e1'/>
</function-decl>
<function-decl name='PD_PredictorGetInputInfos' binding='global' elf-symbol-id='PD_PredictorGetInputInfos'>
<parameter type-id='6ed30fb8'/>
<return type-id='72180c73'/>
</function-decl>
<function-decl name='PD_PredictorGetOutputInfos' binding='global' elf-symbol-id='PD_PredictorGetOutputInfos'>
<parameter type-id='6ed30fb8'/>
<return type-id='72180c73'/>
</function-decl>
<function-decl name='PD_PredictorGetInputHandle' binding='global' elf-symbol-id='PD_PredictorGetInputHandle'>
<parameter type-id='6ed30fb8'/>
<parameter type-id='80f4b756'/>
<return type-id='8fed594b'/>
</function-decl>
<function-decl name='PD_PredictorGetOutputHandle' binding='global' elf-symbol-id='PD_PredictorGetOutputHandle'>
<parameter type-id='6ed30fb8'/>
<parameter type-id='80f4b756'/>
<return type-id='8fed594b'/>
</function-decl>
<function-decl name='PD_PredictorRun' binding='global' elf-symbol-id='PD_PredictorRun'>
<parameter type-id='6ed30fb8'/>
<return type-id='dcdcb445'/>
</function-decl>
<function-decl name='PD_PredictorClearIntermediateTensor' binding='global' elf-symbol-id='PD_PredictorClearIntermediateTensor'>
<parameter type-id='6ed30fb8'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_PredictorTryShrinkMemory' binding='global' elf-symbol-id='PD_PredictorTryShrinkMemory'>
<parameter type-id='6ed30fb8'/>
<return type-id='9c313c2d'/>
</function-decl>
<function-decl name='PD_GetVersion' binding='global' elf-symbol-id='PD_GetVersion'>
<return type-id='80f4b756'/>
</function-decl>
<function-decl name='PD_OneDimArrayInt32Destroy' binding='global' elf-symbol-id='PD_OneDimArrayInt32Destroy'>
<parameter type-id='ba1f1fe3'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_OneDimArrayInt64Destroy' binding='global' elf-symbol-id='PD_OneDimArrayInt64Destroy'>
<parameter type-id='fecdffae'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_OneDimArraySizeDestroy' binding='global' elf-symbol-id='PD_OneDimArraySizeDestroy'>
<parameter type-id='aee21ef6'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_OneDimArrayCstrDestroy' binding='global' elf-symbol-id='PD_OneDimArrayCstrDestroy'>
<parameter type-id='bf5c64e1'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_TwoDimArraySizeDestroy' binding='global' elf-symbol-id='PD_TwoDimArraySizeDestroy'>
<parameter type-id='ae7ae66c'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_CstrDestroy' binding='global' elf-symbol-id='PD_CstrDestroy'>
<parameter type-id='b8210a48'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_IOInfoDestroy' binding='global' elf-symbol-id='PD_IOInfoDestroy'>
<parameter type-id='23f28550'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='PD_IOInfosDestroy' binding='global' elf-symbol-id='PD_IOInfosDestroy'>
<parameter type-id='72180c73'/>
<return type-id='48b5725f'/>
</function-decl>
<function-decl name='paddle_tensor_from_pd' binding='global' elf-symbol-id='paddle_tensor_from_pd'>
<parameter type-id='8fed594b'/>
<return type-id='bcd3d8c0'/>
</function-decl>
<function-decl name='paddle_tensor_to_pd' binding='global' elf-symbol-id='paddle_tensor_to_pd'>
<parameter type-id='bcd3d8c0'/>
<parameter type-id='8fed594b'/>
<return type-id='00b69795'/>
</function-decl>
<function-type size-in-bits='64' id='6cdff878'>
<parameter type-id='9c313c2d'/>
<parameter type-id='eaa32e2f'/>
<return type-id='00b69795'/>
</function-type>
<function-type size-in-bits='64' id='c039af2e'>
<parameter type-id='eaa32e2f'/>
<parameter type-id='eaa32e2f'/>
<return type-id='48b5725f'/>
</function-type>
</abi-instr>
</abi-corpus>
