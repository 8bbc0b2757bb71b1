<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweft.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weft_alloc' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_alloc_pinned' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_arange' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_asum' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_axpy' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_banded_cholesky' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_banded_cholesky_solve' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_banded_lu' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_banded_lu_solve' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_banded_rcond' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_broadcast' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_build_kernel' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_cholesky' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_cholesky_solve' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_close' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_compact' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_complex' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_conj' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_convolve' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_copy' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_copy_async' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_copy_beside' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_correlate' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_cuda_adopt' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_cuda_hand_over' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_cuda_pointer' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_cuda_stream' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_cuda_wrap' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_dct' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_derivative_weights' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_device_of' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_devices' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_diagonal' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_distribute' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_dot' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_dst' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_dtype_name' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_dtype_size' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_eig' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_eigh' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_eighx' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_einsum' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_einsum_path' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_enumerate' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_expm' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_fence' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_fft' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_fftfreq' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_fftshift' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_free' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_gather' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_gemm' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_gemv' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_ger' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_get' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_hessenberg' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_histogram' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_host' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_host_const' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_host_pointer' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_host_strided' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_iamax' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_imag_part' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_index' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_int' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_interpolate' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_inverse' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_krylov' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_kth' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_laplacian_weights' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_last_error' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_last_providers' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_launch' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_ldl' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_ldl_solve' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_linspace' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_list_kernels' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_load' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_lobpcg' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_lstsq' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_lu' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_lu_solve' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_map' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_map_reduce' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_map_scan' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_map_sort' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_may_share_memory' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_merge' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_nd' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_next_fast_len' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_npy_decode' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_npy_describe' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_npy_header' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_nrm2' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_open' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_opencl_adopt' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_opencl_buffer' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_opencl_queue' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_opencl_wrap' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_partition' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_permute' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_pivoted_qr' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_preconditioner_apply' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_preconditioner_create' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_preconditioner_free' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_preconditioner_update' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_prefer' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_profile' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_profile_save' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_program_free' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_program_text' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_program_unbind' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_qr' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_qr_multiply' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_qr_solve' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_qr_unpack' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_random' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_rcond' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_real' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_real_part' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_record' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_record_end' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_reduce' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_reduce_by_key' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_reinterpret' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_reshape' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_rfftfreq' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_rot' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_rotg' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_rotm' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_run' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_save' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_scal' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_scan' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_scatter' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_scatter_add' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_schur' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_schur_reorder' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_search' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_set' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_set_caller' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_set_error' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_shape_of' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_size' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_slice' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_slogdet' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_solve' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_solve_banded' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_sort' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_sort_by_key' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_sparse_add' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_sparse_diagonal' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_sparse_free' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_sparse_from_csr' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_sparse_from_triplets' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_sparse_load' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_sparse_multiply' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_sparse_product' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_sparse_save' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_sparse_scale' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_sparse_solve' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_sparse_to_csr' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_sparse_transpose' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_sparse_update' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_split' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_stencil' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_step_number' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_summed_area' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_svd' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_swap' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_symm' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_sync' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_syr2k' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_syrk' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_transpose' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_tridiagonal_solve' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_trim' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_trsm' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_unique' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_version' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_wait' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_write_file' version='WEFT_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='interop.c' language='LANG_C11'>
    <function-decl name='weft_cuda_adopt' mangled-name='weft_cuda_adopt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_cuda_adopt@@WEFT_0'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_cuda_stream' mangled-name='weft_cuda_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_cuda_stream@@WEFT_0'>
      <parameter type-id='63e171df'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_cuda_hand_over' mangled-name='weft_cuda_hand_over' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_cuda_hand_over@@WEFT_0'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_cuda_wrap' mangled-name='weft_cuda_wrap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_cuda_wrap@@WEFT_0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='5bff5efd'/>
      <parameter type-id='7f8f309c'/>
      <parameter type-id='ce148101'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_cuda_pointer' mangled-name='weft_cuda_pointer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_cuda_pointer@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='63e171df'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='interop.c' language='LANG_C11'>
    <typedef-decl name='cl_command_queue' type-id='ffab62bb' id='a3400861'/>
    <typedef-decl name='cl_mem' type-id='4878dc77' id='977296f5'/>
    <pointer-type-def type-id='d42c2e2b' size-in-bits='64' id='ffab62bb'/>
    <pointer-type-def type-id='15abe9ef' size-in-bits='64' id='4878dc77'/>
    <pointer-type-def type-id='a3400861' size-in-bits='64' id='4d3a5a5a'/>
    <pointer-type-def type-id='977296f5' size-in-bits='64' id='dd5ce212'/>
    <class-decl name='_cl_command_queue' is-struct='yes' visibility='default' is-declaration-only='yes' id='d42c2e2b'/>
    <class-decl name='_cl_mem' is-struct='yes' visibility='default' is-declaration-only='yes' id='15abe9ef'/>
    <function-decl name='weft_opencl_adopt' mangled-name='weft_opencl_adopt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_opencl_adopt@@WEFT_0'>
      <parameter type-id='a3400861'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_opencl_queue' mangled-name='weft_opencl_queue' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_opencl_queue@@WEFT_0'>
      <parameter type-id='4d3a5a5a'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_opencl_wrap' mangled-name='weft_opencl_wrap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_opencl_wrap@@WEFT_0'>
      <parameter type-id='977296f5'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='5bff5efd'/>
      <parameter type-id='7f8f309c'/>
      <parameter type-id='ce148101'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_opencl_buffer' mangled-name='weft_opencl_buffer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_opencl_buffer@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='dd5ce212'/>
      <parameter type-id='cb785ebf'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='copy.c' language='LANG_C11'>
    <function-decl name='weft_copy' mangled-name='weft_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_copy@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_copy_async' mangled-name='weft_copy_async' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_copy_async@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_copy_beside' mangled-name='weft_copy_beside' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_copy_beside@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='array.c' language='LANG_C11'>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <enum-decl name='weft_dtype' naming-typedef-id='5bff5efd' id='79d6c3d1'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEFT_F32' value='1'/>
      <enumerator name='WEFT_F64' value='2'/>
      <enumerator name='WEFT_C64' value='3'/>
      <enumerator name='WEFT_C128' value='4'/>
      <enumerator name='WEFT_I32' value='5'/>
      <enumerator name='WEFT_I64' value='6'/>
      <enumerator name='WEFT_U8' value='7'/>
      <enumerator name='WEFT_U32' value='8'/>
      <enumerator name='WEFT_U64' value='9'/>
      <enumerator name='WEFT_F16' value='10'/>
      <enumerator name='WEFT_BOOL' value='11'/>
      <enumerator name='WEFT_I8' value='12'/>
      <enumerator name='WEFT_I16' value='13'/>
      <enumerator name='WEFT_U16' value='14'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <array-type-def dimensions='1' type-id='9da381c4' size-in-bits='1024' id='0a5bb98a'>
      <subrange length='16' type-id='f0981eeb' id='848d0938'/>
    </array-type-def>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <class-decl name='weft_array' size-in-bits='2496' is-struct='yes' naming-typedef-id='44ceaa08' visibility='default' id='b59b59b9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='dtype' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='rank' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='shape' type-id='0a5bb98a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='strides' type-id='0a5bb98a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2112'>
        <var-decl name='opaque' type-id='81cc5708' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weft_shape' size-in-bits='1088' is-struct='yes' naming-typedef-id='7f8f309c' visibility='default' id='a9302ef9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='rank' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dims' type-id='0a5bb98a' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='weft_array' type-id='b59b59b9' id='44ceaa08'/>
    <typedef-decl name='weft_dtype' type-id='79d6c3d1' id='5bff5efd'/>
    <typedef-decl name='weft_shape' type-id='a9302ef9' id='7f8f309c'/>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='384' id='81cc5708'>
      <subrange length='6' type-id='f0981eeb' id='52fa524b'/>
    </array-type-def>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <qualified-type-def type-id='9da381c4' const='yes' id='f07b7694'/>
    <pointer-type-def type-id='f07b7694' size-in-bits='64' id='505bed1a'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='weft_host' mangled-name='weft_host' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_host@@WEFT_0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='5bff5efd'/>
      <parameter type-id='7f8f309c'/>
      <return type-id='44ceaa08'/>
    </function-decl>
    <function-decl name='weft_host_const' mangled-name='weft_host_const' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_host_const@@WEFT_0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='5bff5efd'/>
      <parameter type-id='7f8f309c'/>
      <return type-id='44ceaa08'/>
    </function-decl>
    <function-decl name='weft_host_strided' mangled-name='weft_host_strided' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_host_strided@@WEFT_0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='5bff5efd'/>
      <parameter type-id='7f8f309c'/>
      <parameter type-id='505bed1a'/>
      <return type-id='44ceaa08'/>
    </function-decl>
    <function-decl name='weft_real' mangled-name='weft_real' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_real@@WEFT_0'>
      <parameter type-id='a0eb0f08'/>
      <return type-id='44ceaa08'/>
    </function-decl>
    <function-decl name='weft_int' mangled-name='weft_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_int@@WEFT_0'>
      <parameter type-id='9da381c4'/>
      <return type-id='44ceaa08'/>
    </function-decl>
    <function-decl name='weft_complex' mangled-name='weft_complex' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_complex@@WEFT_0'>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='44ceaa08'/>
    </function-decl>
    <function-decl name='weft_shape_of' mangled-name='weft_shape_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_shape_of@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <return type-id='7f8f309c'/>
    </function-decl>
    <function-decl name='weft_may_share_memory' mangled-name='weft_may_share_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_may_share_memory@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weft_size' mangled-name='weft_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_size@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <return type-id='9da381c4'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='device.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='1024' id='e3204322'>
      <subrange length='128' type-id='f0981eeb' id='1eb1687a'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2048' id='d1617432'>
      <subrange length='256' type-id='f0981eeb' id='36e5b9fa'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='256' id='16dc656a'>
      <subrange length='32' type-id='f0981eeb' id='ae5bde82'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='320' id='36c46961'>
      <subrange length='40' type-id='f0981eeb' id='8f80b239'/>
    </array-type-def>
    <enum-decl name='weft_status' naming-typedef-id='647ef825' id='1edac631'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEFT_OK' value='0'/>
      <enumerator name='WEFT_ERROR_ARGUMENT' value='1'/>
      <enumerator name='WEFT_ERROR_MEMORY' value='2'/>
      <enumerator name='WEFT_ERROR_NO_DEVICE' value='3'/>
      <enumerator name='WEFT_ERROR_DEVICE' value='4'/>
      <enumerator name='WEFT_ERROR_UNSUPPORTED' value='5'/>
      <enumerator name='WEFT_ERROR_COMPILE' value='6'/>
      <enumerator name='WEFT_ERROR_FILE' value='7'/>
      <enumerator name='WEFT_ERROR_FORMAT' value='8'/>
      <enumerator name='WEFT_ERROR_SINGULAR' value='9'/>
      <enumerator name='WEFT_ERROR_NO_CONVERGENCE' value='10'/>
    </enum-decl>
    <class-decl name='weft_device_info' size-in-bits='5056' is-struct='yes' naming-typedef-id='dc90848a' visibility='default' id='73b7c117'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='16dc656a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='name' type-id='d1617432' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2304'>
        <var-decl name='vendor' type-id='16dc656a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2560'>
        <var-decl name='architecture' type-id='16dc656a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2816'>
        <var-decl name='driver' type-id='e3204322' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3840'>
        <var-decl name='uuid' type-id='36c46961' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4160'>
        <var-decl name='memory_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4224'>
        <var-decl name='max_buffer_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4288'>
        <var-decl name='local_memory_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4352'>
        <var-decl name='compute_units' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4384'>
        <var-decl name='max_work_items' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4416'>
        <var-decl name='lanes' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4448'>
        <var-decl name='is_gpu' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4480'>
        <var-decl name='has_fp64' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4512'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4544'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_device_info' type-id='73b7c117' id='dc90848a'/>
    <typedef-decl name='weft_status' type-id='1edac631' id='647ef825'/>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='512' id='c5d13f42'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <pointer-type-def type-id='95e97e5e' size-in-bits='64' id='7292109c'/>
    <pointer-type-def type-id='dc90848a' size-in-bits='64' id='2eaaacdf'/>
    <function-decl name='weft_devices' mangled-name='weft_devices' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_devices@@WEFT_0'>
      <parameter type-id='2eaaacdf'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='7292109c'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_open' mangled-name='weft_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_open@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_device_of' mangled-name='weft_device_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_device_of@@WEFT_0'>
      <parameter type-id='2eaaacdf'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='dispatch.c' language='LANG_C11'>
    <function-decl name='weft_last_providers' mangled-name='weft_last_providers' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_last_providers@@WEFT_0'>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='dtype.c' language='LANG_C11'>
    <function-decl name='weft_dtype_size' mangled-name='weft_dtype_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_dtype_size@@WEFT_0'>
      <parameter type-id='5bff5efd'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='weft_dtype_name' mangled-name='weft_dtype_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_dtype_name@@WEFT_0'>
      <parameter type-id='5bff5efd'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lifetime.c' language='LANG_C11'>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <function-decl name='weft_version' mangled-name='weft_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_version@@WEFT_0'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='weft_close' mangled-name='weft_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_close@@WEFT_0'>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weft_sync' mangled-name='weft_sync' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_sync@@WEFT_0'>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_set_caller' mangled-name='weft_set_caller' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_set_caller@@WEFT_0'>
      <parameter type-id='9c313c2d'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_fence' mangled-name='weft_fence' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_fence@@WEFT_0'>
      <parameter type-id='5d6479ae'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_wait' mangled-name='weft_wait' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_wait@@WEFT_0'>
      <parameter type-id='9c313c2d'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_trim' mangled-name='weft_trim' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_trim@@WEFT_0'>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='memory.c' language='LANG_C11'>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <pointer-type-def type-id='44ceaa08' size-in-bits='64' id='ce148101'/>
    <function-decl name='weft_alloc' mangled-name='weft_alloc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_alloc@@WEFT_0'>
      <parameter type-id='5bff5efd'/>
      <parameter type-id='7f8f309c'/>
      <parameter type-id='ce148101'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_alloc_pinned' mangled-name='weft_alloc_pinned' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_alloc_pinned@@WEFT_0'>
      <parameter type-id='5bff5efd'/>
      <parameter type-id='7f8f309c'/>
      <parameter type-id='ce148101'/>
      <parameter type-id='63e171df'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_free' mangled-name='weft_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_free@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_host_pointer' mangled-name='weft_host_pointer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_host_pointer@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='63e171df'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='settings.c' language='LANG_C11'>
    <enum-decl name='weft_key' naming-typedef-id='83c3af0a' id='afc77dfe'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEFT_TRACE' value='1'/>
      <enumerator name='WEFT_REPEATABLE' value='2'/>
      <enumerator name='WEFT_THREADS' value='3'/>
      <enumerator name='WEFT_MEMORY_LIMIT' value='4'/>
      <enumerator name='WEFT_SCRATCH_LIMIT' value='5'/>
      <enumerator name='WEFT_WARNINGS' value='6'/>
      <enumerator name='WEFT_CHECKING' value='7'/>
      <enumerator name='WEFT_PROFILE' value='8'/>
      <enumerator name='WEFT_PRECISION' value='9'/>
      <enumerator name='WEFT_BYTES_IN_USE' value='100'/>
      <enumerator name='WEFT_BYTES_POOLED' value='101'/>
      <enumerator name='WEFT_SCRATCH_PEAK' value='102'/>
      <enumerator name='WEFT_BYTES_UPLOADED' value='103'/>
      <enumerator name='WEFT_BYTES_DOWNLOADED' value='104'/>
      <enumerator name='WEFT_ALLOCATIONS' value='105'/>
      <enumerator name='WEFT_KERNELS_BUILT' value='106'/>
      <enumerator name='WEFT_KERNELS_LOADED' value='107'/>
      <enumerator name='WEFT_LAUNCHES' value='108'/>
      <enumerator name='WEFT_WAITS' value='109'/>
      <enumerator name='WEFT_CALLS' value='110'/>
    </enum-decl>
    <typedef-decl name='weft_key' type-id='afc77dfe' id='83c3af0a'/>
    <pointer-type-def type-id='9da381c4' size-in-bits='64' id='cb785ebf'/>
    <function-decl name='weft_set' mangled-name='weft_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_set@@WEFT_0'>
      <parameter type-id='83c3af0a'/>
      <parameter type-id='9da381c4'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_get' mangled-name='weft_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_get@@WEFT_0'>
      <parameter type-id='83c3af0a'/>
      <parameter type-id='cb785ebf'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_prefer' mangled-name='weft_prefer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_prefer@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='slicing.c' language='LANG_C11'>
    <function-decl name='weft_slice' mangled-name='weft_slice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_slice@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <return type-id='44ceaa08'/>
    </function-decl>
    <function-decl name='weft_index' mangled-name='weft_index' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_index@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='9da381c4'/>
      <return type-id='44ceaa08'/>
    </function-decl>
    <function-decl name='weft_transpose' mangled-name='weft_transpose' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_transpose@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <return type-id='44ceaa08'/>
    </function-decl>
    <function-decl name='weft_permute' mangled-name='weft_permute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_permute@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='7f8f309c'/>
      <return type-id='44ceaa08'/>
    </function-decl>
    <function-decl name='weft_reshape' mangled-name='weft_reshape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_reshape@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='7f8f309c'/>
      <return type-id='44ceaa08'/>
    </function-decl>
    <function-decl name='weft_broadcast' mangled-name='weft_broadcast' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_broadcast@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='7f8f309c'/>
      <return type-id='44ceaa08'/>
    </function-decl>
    <function-decl name='weft_diagonal' mangled-name='weft_diagonal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_diagonal@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='44ceaa08'/>
    </function-decl>
    <function-decl name='weft_conj' mangled-name='weft_conj' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_conj@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <return type-id='44ceaa08'/>
    </function-decl>
    <function-decl name='weft_real_part' mangled-name='weft_real_part' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_real_part@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <return type-id='44ceaa08'/>
    </function-decl>
    <function-decl name='weft_imag_part' mangled-name='weft_imag_part' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_imag_part@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <return type-id='44ceaa08'/>
    </function-decl>
    <function-decl name='weft_reinterpret' mangled-name='weft_reinterpret' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_reinterpret@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='5bff5efd'/>
      <return type-id='44ceaa08'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='status.c' language='LANG_C11'>
    <function-decl name='weft_last_error' mangled-name='weft_last_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_last_error@@WEFT_0'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='weft_set_error' mangled-name='weft_set_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_set_error@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='eig.c' language='LANG_C11'>
    <class-decl name='weft_solve_options' size-in-bits='768' is-struct='yes' naming-typedef-id='7685d427' visibility='default' id='e747808e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='positive_definite' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='adjoint' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='rcond' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='info' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='rank' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='precision' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='refine' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='steps' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='reserved' type-id='81cc5708' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_solve_options' type-id='e747808e' id='7685d427'/>
    <qualified-type-def type-id='44ceaa08' const='yes' id='114cd218'/>
    <pointer-type-def type-id='114cd218' size-in-bits='64' id='6deee4b6'/>
    <qualified-type-def type-id='7685d427' const='yes' id='18d0fc97'/>
    <pointer-type-def type-id='18d0fc97' size-in-bits='64' id='cdfddd87'/>
    <function-decl name='weft_eig' mangled-name='weft_eig' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_eig@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='6deee4b6'/>
      <parameter type-id='6deee4b6'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_schur' mangled-name='weft_schur' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_schur@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='6deee4b6'/>
      <parameter type-id='6deee4b6'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_hessenberg' mangled-name='weft_hessenberg' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_hessenberg@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='6deee4b6'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='exponential.c' language='LANG_C11'>
    <function-decl name='weft_expm' mangled-name='weft_expm' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_expm@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='reorder.c' language='LANG_C11'>
    <function-decl name='weft_schur_reorder' mangled-name='weft_schur_reorder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_schur_reorder@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='6deee4b6'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='bins.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='3ff5601b' size-in-bits='512' id='b9ab9799'>
      <subrange length='16' type-id='f0981eeb' id='848d0938'/>
    </array-type-def>
    <class-decl name='weft_fft_options' size-in-bits='1152' is-struct='yes' naming-typedef-id='9f42f2b8' visibility='default' id='85013201'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='inverse' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='norm' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='axes' type-id='b9ab9799' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_fft_options' type-id='85013201' id='9f42f2b8'/>
    <qualified-type-def type-id='9f42f2b8' const='yes' id='4c476748'/>
    <pointer-type-def type-id='4c476748' size-in-bits='64' id='7667bf46'/>
    <function-decl name='weft_fftshift' mangled-name='weft_fftshift' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_fftshift@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='7667bf46'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_fftfreq' mangled-name='weft_fftfreq' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_fftfreq@@WEFT_0'>
      <parameter type-id='9da381c4'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='44ceaa08'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_rfftfreq' mangled-name='weft_rfftfreq' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_rfftfreq@@WEFT_0'>
      <parameter type-id='9da381c4'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='44ceaa08'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='convolve.c' language='LANG_C11'>
    <class-decl name='weft_convolve_options' size-in-bits='1088' is-struct='yes' naming-typedef-id='a4a1d7a6' visibility='default' id='831b5e3d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='mode' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='axes' type-id='b9ab9799' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_convolve_options' type-id='831b5e3d' id='a4a1d7a6'/>
    <qualified-type-def type-id='a4a1d7a6' const='yes' id='91e85bb6'/>
    <pointer-type-def type-id='91e85bb6' size-in-bits='64' id='4cc83694'/>
    <function-decl name='weft_convolve' mangled-name='weft_convolve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_convolve@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='4cc83694'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_correlate' mangled-name='weft_correlate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_correlate@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='4cc83694'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='fft.c' language='LANG_C11'>
    <function-decl name='weft_fft' mangled-name='weft_fft' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_fft@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='7667bf46'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lengths.c' language='LANG_C11'>
    <function-decl name='weft_next_fast_len' mangled-name='weft_next_fast_len' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_next_fast_len@@WEFT_0'>
      <parameter type-id='9da381c4'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='9da381c4'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='trigonometric.c' language='LANG_C11'>
    <function-decl name='weft_dct' mangled-name='weft_dct' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_dct@@WEFT_0'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='7667bf46'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_dst' mangled-name='weft_dst' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_dst@@WEFT_0'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='7667bf46'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='interpolate.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='1024' id='9ed8d905'>
      <subrange length='16' type-id='f0981eeb' id='848d0938'/>
    </array-type-def>
    <class-decl name='weft_interpolate_options' size-in-bits='3200' is-struct='yes' naming-typedef-id='8a7ce27f' visibility='default' id='f98b7eca'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='method' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='boundary' type-id='b9ab9799' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='origin' type-id='9ed8d905' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='spacing' type-id='9ed8d905' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2624'>
        <var-decl name='outside' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2688'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_interpolate_options' type-id='f98b7eca' id='8a7ce27f'/>
    <qualified-type-def type-id='8a7ce27f' const='yes' id='0ae1476f'/>
    <pointer-type-def type-id='0ae1476f' size-in-bits='64' id='65a3319f'/>
    <function-decl name='weft_interpolate' mangled-name='weft_interpolate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_interpolate@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='65a3319f'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='load.c' language='LANG_C11'>
    <function-decl name='weft_load' mangled-name='weft_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_load@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='ce148101'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='npy_load.c' language='LANG_C11'>
    <class-decl name='weft_npy_layout' size-in-bits='1536' is-struct='yes' naming-typedef-id='a22c1f1b' visibility='default' id='79ae4dbc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='dtype' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='element_bytes' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='fortran_order' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='encoding' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='offset' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='shape' type-id='7f8f309c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='reserved' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_npy_layout' type-id='79ae4dbc' id='a22c1f1b'/>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='256' id='85c64d26'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <qualified-type-def type-id='a22c1f1b' const='yes' id='9267b2eb'/>
    <pointer-type-def type-id='9267b2eb' size-in-bits='64' id='3a3e65d3'/>
    <pointer-type-def type-id='a22c1f1b' size-in-bits='64' id='f83fe39a'/>
    <function-decl name='weft_npy_describe' mangled-name='weft_npy_describe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_npy_describe@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f83fe39a'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_npy_decode' mangled-name='weft_npy_decode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_npy_decode@@WEFT_0'>
      <parameter type-id='3a3e65d3'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9da381c4'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='npy_save.c' language='LANG_C11'>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <function-decl name='weft_save' mangled-name='weft_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_save@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='80f4b756'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_npy_header' mangled-name='weft_npy_header' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_npy_header@@WEFT_0'>
      <parameter type-id='5bff5efd'/>
      <parameter type-id='7f8f309c'/>
      <parameter type-id='26a90f95'/>
      <parameter type-id='cb785ebf'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='write.c' language='LANG_C11'>
    <typedef-decl name='weft_file_writer' type-id='10cbde40' id='dd23dc39'/>
    <pointer-type-def type-id='dd23dc39' size-in-bits='64' id='6bc6debe'/>
    <function-decl name='weft_write_file' mangled-name='weft_write_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_write_file@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='6bc6debe'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-type size-in-bits='64' id='10cbde40'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='647ef825'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='launch.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='8192' id='b54ce520'>
      <subrange length='1024' type-id='f0981eeb' id='c60446f8'/>
    </array-type-def>
    <class-decl name='weft_kernel_info' size-in-bits='24640' is-struct='yes' naming-typedef-id='5558b16b' visibility='default' id='6fe019fa'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='b54ce520' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8192'>
        <var-decl name='parameters' type-id='b54ce520' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16384'>
        <var-decl name='file' type-id='b54ce520' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='24576'>
        <var-decl name='line' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='24608'>
        <var-decl name='is_template' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weft_launch_options' size-in-bits='768' is-struct='yes' naming-typedef-id='c8f84101' visibility='default' id='339063ae'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='language' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='fast_math' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='shared_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='variables' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='variable_count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='include_dirs' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='defines' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='include_dir_count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='define_count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='reserved' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_kernel_info' type-id='6fe019fa' id='5558b16b'/>
    <typedef-decl name='weft_launch_options' type-id='339063ae' id='c8f84101'/>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <qualified-type-def type-id='c8f84101' const='yes' id='cca93ef1'/>
    <pointer-type-def type-id='cca93ef1' size-in-bits='64' id='096df2c1'/>
    <pointer-type-def type-id='5558b16b' size-in-bits='64' id='f8a5f0c8'/>
    <function-decl name='weft_launch' mangled-name='weft_launch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_launch@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7f8f309c'/>
      <parameter type-id='7f8f309c'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='6deee4b6'/>
      <parameter type-id='096df2c1'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_build_kernel' mangled-name='weft_build_kernel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_build_kernel@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='096df2c1'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_list_kernels' mangled-name='weft_list_kernels' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_list_kernels@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f8a5f0c8'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='7292109c'/>
      <parameter type-id='096df2c1'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='banded.c' language='LANG_C11'>
    <function-decl name='weft_solve_banded' mangled-name='weft_solve_banded' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_solve_banded@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_banded_lu' mangled-name='weft_banded_lu' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_banded_lu@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_banded_lu_solve' mangled-name='weft_banded_lu_solve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_banded_lu_solve@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_banded_cholesky' mangled-name='weft_banded_cholesky' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_banded_cholesky@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_banded_cholesky_solve' mangled-name='weft_banded_cholesky_solve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_banded_cholesky_solve@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='blas_matrix.c' language='LANG_C11'>
    <class-decl name='weft_blas_options' size-in-bits='704' is-struct='yes' naming-typedef-id='428ed2e0' visibility='default' id='c417eb6f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='structure' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='upper' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='unit_diagonal' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='banded' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='above' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='transpose' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_blas_options' type-id='c417eb6f' id='428ed2e0'/>
    <qualified-type-def type-id='428ed2e0' const='yes' id='53ec72d0'/>
    <pointer-type-def type-id='53ec72d0' size-in-bits='64' id='1738ff8e'/>
    <function-decl name='weft_gemv' mangled-name='weft_gemv' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_gemv@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='1738ff8e'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_symm' mangled-name='weft_symm' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_symm@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='1738ff8e'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_trsm' mangled-name='weft_trsm' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_trsm@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='1738ff8e'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_ger' mangled-name='weft_ger' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_ger@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='1738ff8e'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_syrk' mangled-name='weft_syrk' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_syrk@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='1738ff8e'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_syr2k' mangled-name='weft_syr2k' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_syr2k@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='1738ff8e'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='blas_vector.c' language='LANG_C11'>
    <function-decl name='weft_dot' mangled-name='weft_dot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_dot@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='1738ff8e'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_nrm2' mangled-name='weft_nrm2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_nrm2@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='1738ff8e'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_asum' mangled-name='weft_asum' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_asum@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='1738ff8e'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_iamax' mangled-name='weft_iamax' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_iamax@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='1738ff8e'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_axpy' mangled-name='weft_axpy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_axpy@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='1738ff8e'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_scal' mangled-name='weft_scal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_scal@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='1738ff8e'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_swap' mangled-name='weft_swap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_swap@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='1738ff8e'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_rot' mangled-name='weft_rot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_rot@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='1738ff8e'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_rotm' mangled-name='weft_rotm' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_rotm@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='1738ff8e'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_rotg' mangled-name='weft_rotg' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_rotg@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='1738ff8e'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='condition.c' language='LANG_C11'>
    <function-decl name='weft_rcond' mangled-name='weft_rcond' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_rcond@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_banded_rcond' mangled-name='weft_banded_rcond' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_banded_rcond@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='6deee4b6'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='decompose.c' language='LANG_C11'>
    <function-decl name='weft_eigh' mangled-name='weft_eigh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_eigh@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='6deee4b6'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_svd' mangled-name='weft_svd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_svd@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='6deee4b6'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='6deee4b6'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='eighx.c' language='LANG_C11'>
    <class-decl name='weft_eighx_options' size-in-bits='896' is-struct='yes' naming-typedef-id='4143a7e3' visibility='default' id='a15fb83a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='by_value' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='first' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='low' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='high' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='info' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='count' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_eighx_options' type-id='a15fb83a' id='4143a7e3'/>
    <qualified-type-def type-id='4143a7e3' const='yes' id='6897bfb3'/>
    <pointer-type-def type-id='6897bfb3' size-in-bits='64' id='3fe29ddb'/>
    <function-decl name='weft_eighx' mangled-name='weft_eighx' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_eighx@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='6deee4b6'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='6deee4b6'/>
      <parameter type-id='3fe29ddb'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='gemm.c' language='LANG_C11'>
    <class-decl name='weft_gemm_options' size-in-bits='576' is-struct='yes' naming-typedef-id='338a8608' visibility='default' id='b23bd953'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='precision' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_gemm_options' type-id='b23bd953' id='338a8608'/>
    <qualified-type-def type-id='338a8608' const='yes' id='10880c58'/>
    <pointer-type-def type-id='10880c58' size-in-bits='64' id='782b9776'/>
    <function-decl name='weft_gemm' mangled-name='weft_gemm' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_gemm@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='782b9776'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='ldl.c' language='LANG_C11'>
    <function-decl name='weft_ldl' mangled-name='weft_ldl' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_ldl@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_ldl_solve' mangled-name='weft_ldl_solve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_ldl_solve@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='least_squares.c' language='LANG_C11'>
    <function-decl name='weft_qr' mangled-name='weft_qr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_qr@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_qr_unpack' mangled-name='weft_qr_unpack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_qr_unpack@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='6deee4b6'/>
      <parameter type-id='6deee4b6'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_qr_multiply' mangled-name='weft_qr_multiply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_qr_multiply@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_qr_solve' mangled-name='weft_qr_solve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_qr_solve@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_lstsq' mangled-name='weft_lstsq' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_lstsq@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='pivoted_qr.c' language='LANG_C11'>
    <function-decl name='weft_pivoted_qr' mangled-name='weft_pivoted_qr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_pivoted_qr@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='solve.c' language='LANG_C11'>
    <function-decl name='weft_lu' mangled-name='weft_lu' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_lu@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_lu_solve' mangled-name='weft_lu_solve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_lu_solve@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_cholesky' mangled-name='weft_cholesky' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_cholesky@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_cholesky_solve' mangled-name='weft_cholesky_solve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_cholesky_solve@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_solve' mangled-name='weft_solve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_solve@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_inverse' mangled-name='weft_inverse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_inverse@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_slogdet' mangled-name='weft_slogdet' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_slogdet@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cdfddd87'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='fold.c' language='LANG_C11'>
    <class-decl name='weft_arg' size-in-bits='2624' is-struct='yes' naming-typedef-id='e822ed31' visibility='default' id='623cd010'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='array' type-id='44ceaa08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2560'>
        <var-decl name='output' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2592'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weft_fold' size-in-bits='192' is-struct='yes' naming-typedef-id='8aaddf60' visibility='default' id='f539b9b3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='combine' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='identity' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='op' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weft_map_reduce_options' size-in-bits='1344' is-struct='yes' naming-typedef-id='26c94f73' visibility='default' id='001448f4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='fold' type-id='8aaddf60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='fast_math' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='axes' type-id='b9ab9799' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='preamble' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weft_map_scan_options' size-in-bits='896' is-struct='yes' naming-typedef-id='819e5760' visibility='default' id='a488af8f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='fold' type-id='8aaddf60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='fast_math' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='exclusive' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='reverse' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='preamble' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_arg' type-id='623cd010' id='e822ed31'/>
    <typedef-decl name='weft_fold' type-id='f539b9b3' id='8aaddf60'/>
    <typedef-decl name='weft_map_reduce_options' type-id='001448f4' id='26c94f73'/>
    <typedef-decl name='weft_map_scan_options' type-id='a488af8f' id='819e5760'/>
    <qualified-type-def type-id='e822ed31' const='yes' id='77b14601'/>
    <pointer-type-def type-id='77b14601' size-in-bits='64' id='971175b1'/>
    <qualified-type-def type-id='26c94f73' const='yes' id='b81de343'/>
    <pointer-type-def type-id='b81de343' size-in-bits='64' id='400cfe4b'/>
    <qualified-type-def type-id='819e5760' const='yes' id='65f6a750'/>
    <pointer-type-def type-id='65f6a750' size-in-bits='64' id='fd49a50e'/>
    <function-decl name='weft_map_reduce' mangled-name='weft_map_reduce' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_map_reduce@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='971175b1'/>
      <parameter type-id='400cfe4b'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_map_scan' mangled-name='weft_map_scan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_map_scan@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='971175b1'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='fd49a50e'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='map.c' language='LANG_C11'>
    <class-decl name='weft_map_options' size-in-bits='640' is-struct='yes' naming-typedef-id='d301944a' visibility='default' id='67ef332b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='fast_math' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='preamble' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_map_options' type-id='67ef332b' id='d301944a'/>
    <qualified-type-def type-id='d301944a' const='yes' id='5d1d951a'/>
    <pointer-type-def type-id='5d1d951a' size-in-bits='64' id='c591da90'/>
    <function-decl name='weft_map' mangled-name='weft_map' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_map@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='971175b1'/>
      <parameter type-id='c591da90'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='sort.c' language='LANG_C11'>
    <class-decl name='weft_map_sort_options' size-in-bits='704' is-struct='yes' naming-typedef-id='83d1ee8d' visibility='default' id='a9bee316'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='fast_math' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='preamble' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='indices' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_map_sort_options' type-id='a9bee316' id='83d1ee8d'/>
    <qualified-type-def type-id='83d1ee8d' const='yes' id='a0455f3d'/>
    <pointer-type-def type-id='a0455f3d' size-in-bits='64' id='6434b135'/>
    <function-decl name='weft_map_sort' mangled-name='weft_map_sort' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_map_sort@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='971175b1'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='6434b135'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='fill.c' language='LANG_C11'>
    <class-decl name='weft_arange_options' size-in-bits='512' is-struct='yes' naming-typedef-id='9c91896a' visibility='default' id='ca5dbec9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weft_linspace_options' size-in-bits='576' is-struct='yes' naming-typedef-id='64c45f5d' visibility='default' id='f4ab55ba'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='no_endpoint' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weft_random_options' size-in-bits='768' is-struct='yes' naming-typedef-id='a39ff8c9' visibility='default' id='1ef01dc2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='distribution' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='stream' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='counter' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='offset' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='advance' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='reserved' type-id='c5c8f07d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_arange_options' type-id='ca5dbec9' id='9c91896a'/>
    <typedef-decl name='weft_linspace_options' type-id='f4ab55ba' id='64c45f5d'/>
    <typedef-decl name='weft_random_options' type-id='1ef01dc2' id='a39ff8c9'/>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='448' id='c5c8f07d'>
      <subrange length='7' type-id='f0981eeb' id='16fc326e'/>
    </array-type-def>
    <qualified-type-def type-id='9c91896a' const='yes' id='de4ed15a'/>
    <pointer-type-def type-id='de4ed15a' size-in-bits='64' id='6613b350'/>
    <qualified-type-def type-id='64c45f5d' const='yes' id='aebbe4ed'/>
    <pointer-type-def type-id='aebbe4ed' size-in-bits='64' id='d8c92545'/>
    <qualified-type-def type-id='a39ff8c9' const='yes' id='9e189bb9'/>
    <pointer-type-def type-id='9e189bb9' size-in-bits='64' id='73bce869'/>
    <function-decl name='weft_arange' mangled-name='weft_arange' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_arange@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='6613b350'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_linspace' mangled-name='weft_linspace' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_linspace@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='d8c92545'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_random' mangled-name='weft_random' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_random@@WEFT_0'>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='73bce869'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='indexed.c' language='LANG_C11'>
    <class-decl name='weft_gather_options' size-in-bits='576' is-struct='yes' naming-typedef-id='10451fcd' visibility='default' id='f3e2df0a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='info' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weft_scatter_options' size-in-bits='640' is-struct='yes' naming-typedef-id='2a3e5086' visibility='default' id='0746a983'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='distinct' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='info' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_gather_options' type-id='f3e2df0a' id='10451fcd'/>
    <typedef-decl name='weft_scatter_options' type-id='0746a983' id='2a3e5086'/>
    <qualified-type-def type-id='10451fcd' const='yes' id='96987f5d'/>
    <pointer-type-def type-id='96987f5d' size-in-bits='64' id='8910a855'/>
    <qualified-type-def type-id='2a3e5086' const='yes' id='ed4f28b6'/>
    <pointer-type-def type-id='ed4f28b6' size-in-bits='64' id='2f9ced94'/>
    <function-decl name='weft_gather' mangled-name='weft_gather' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_gather@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='8910a855'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_scatter' mangled-name='weft_scatter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_scatter@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='2f9ced94'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_scatter_add' mangled-name='weft_scatter_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_scatter_add@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='2f9ced94'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='nd.c' language='LANG_C11'>
    <pointer-type-def type-id='e822ed31' size-in-bits='64' id='ce1ae1d6'/>
    <function-decl name='weft_nd' mangled-name='weft_nd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_nd@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='ce1ae1d6'/>
      <parameter type-id='c591da90'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='compact.c' language='LANG_C11'>
    <class-decl name='weft_compact_options' size-in-bits='576' is-struct='yes' naming-typedef-id='e69426c1' visibility='default' id='59583f5c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='indices' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weft_reduce_by_key_options' size-in-bits='576' is-struct='yes' naming-typedef-id='5560bf16' visibility='default' id='de496fa7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='op' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_compact_options' type-id='59583f5c' id='e69426c1'/>
    <typedef-decl name='weft_reduce_by_key_options' type-id='de496fa7' id='5560bf16'/>
    <qualified-type-def type-id='e69426c1' const='yes' id='a9f1b671'/>
    <pointer-type-def type-id='a9f1b671' size-in-bits='64' id='e2821141'/>
    <qualified-type-def type-id='5560bf16' const='yes' id='f7bd6786'/>
    <pointer-type-def type-id='f7bd6786' size-in-bits='64' id='ab2a33c4'/>
    <function-decl name='weft_compact' mangled-name='weft_compact' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_compact@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='e2821141'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_partition' mangled-name='weft_partition' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_partition@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='e2821141'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_unique' mangled-name='weft_unique' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_unique@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='e2821141'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_reduce_by_key' mangled-name='weft_reduce_by_key' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_reduce_by_key@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='ab2a33c4'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='segments.c' language='LANG_C11'>
    <class-decl name='weft_segment_options' size-in-bits='640' is-struct='yes' naming-typedef-id='6c7bb061' visibility='default' id='0b5774c8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='reverse' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='segments' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_segment_options' type-id='0b5774c8' id='6c7bb061'/>
    <qualified-type-def type-id='6c7bb061' const='yes' id='1222d551'/>
    <pointer-type-def type-id='1222d551' size-in-bits='64' id='07d610a1'/>
    <function-decl name='weft_enumerate' mangled-name='weft_enumerate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_enumerate@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='07d610a1'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_distribute' mangled-name='weft_distribute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_distribute@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='07d610a1'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_split' mangled-name='weft_split' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_split@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='07d610a1'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='tables.c' language='LANG_C11'>
    <class-decl name='weft_histogram_options' size-in-bits='512' is-struct='yes' naming-typedef-id='80ae37ba' visibility='default' id='b9396527'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weft_summed_area_options' size-in-bits='1088' is-struct='yes' naming-typedef-id='fd9ad3a9' visibility='default' id='37abd68c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='axes' type-id='b9ab9799' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_histogram_options' type-id='b9396527' id='80ae37ba'/>
    <typedef-decl name='weft_summed_area_options' type-id='37abd68c' id='fd9ad3a9'/>
    <qualified-type-def type-id='80ae37ba' const='yes' id='eb5e4a8a'/>
    <pointer-type-def type-id='eb5e4a8a' size-in-bits='64' id='256f79e0'/>
    <qualified-type-def type-id='fd9ad3a9' const='yes' id='e4fc5259'/>
    <pointer-type-def type-id='e4fc5259' size-in-bits='64' id='ec35cb09'/>
    <function-decl name='weft_summed_area' mangled-name='weft_summed_area' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_summed_area@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='ec35cb09'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_histogram' mangled-name='weft_histogram' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_histogram@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='256f79e0'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='program.c' language='LANG_C11'>
    <function-decl name='weft_record' mangled-name='weft_record' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_record@@WEFT_0'>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_step_number' mangled-name='weft_step_number' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_step_number@@WEFT_0'>
      <parameter type-id='ce148101'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_record_end' mangled-name='weft_record_end' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_record_end@@WEFT_0'>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_program_unbind' mangled-name='weft_program_unbind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_program_unbind@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_program_free' mangled-name='weft_program_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_program_free@@WEFT_0'>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='run.c' language='LANG_C11'>
    <class-decl name='weft_binding' size-in-bits='4992' is-struct='yes' naming-typedef-id='c99291bc' visibility='default' id='3297c5fd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='recorded' type-id='44ceaa08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2496'>
        <var-decl name='now' type-id='44ceaa08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weft_run_options' size-in-bits='640' is-struct='yes' naming-typedef-id='1590a969' visibility='default' id='f9ba9154'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bindings' type-id='e827b0b2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_binding' type-id='3297c5fd' id='c99291bc'/>
    <typedef-decl name='weft_run_options' type-id='f9ba9154' id='1590a969'/>
    <qualified-type-def type-id='c99291bc' const='yes' id='a16f43ec'/>
    <pointer-type-def type-id='a16f43ec' size-in-bits='64' id='e827b0b2'/>
    <qualified-type-def type-id='1590a969' const='yes' id='79c11219'/>
    <pointer-type-def type-id='79c11219' size-in-bits='64' id='ddefa649'/>
    <function-decl name='weft_run' mangled-name='weft_run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_run@@WEFT_0'>
      <parameter type-id='9da381c4'/>
      <parameter type-id='ddefa649'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='text.c' language='LANG_C11'>
    <pointer-type-def type-id='80f4b756' size-in-bits='64' id='7d3cd834'/>
    <function-decl name='weft_program_text' mangled-name='weft_program_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_program_text@@WEFT_0'>
      <parameter type-id='7d3cd834'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='reduce.c' language='LANG_C11'>
    <class-decl name='weft_reduce_options' size-in-bits='1088' is-struct='yes' naming-typedef-id='dae5a670' visibility='default' id='14331b43'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='op' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='axes' type-id='b9ab9799' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='correction' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='reserved' type-id='c5c8f07d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_reduce_options' type-id='14331b43' id='dae5a670'/>
    <qualified-type-def type-id='dae5a670' const='yes' id='442e1140'/>
    <pointer-type-def type-id='442e1140' size-in-bits='64' id='be8569de'/>
    <function-decl name='weft_reduce' mangled-name='weft_reduce' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_reduce@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='be8569de'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='scan.c' language='LANG_C11'>
    <class-decl name='weft_scan_options' size-in-bits='704' is-struct='yes' naming-typedef-id='2bc074c3' visibility='default' id='a48b1f50'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='op' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='exclusive' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reverse' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='segments' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_scan_options' type-id='a48b1f50' id='2bc074c3'/>
    <qualified-type-def type-id='2bc074c3' const='yes' id='911bbd73'/>
    <pointer-type-def type-id='911bbd73' size-in-bits='64' id='c7ab131b'/>
    <function-decl name='weft_scan' mangled-name='weft_scan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_scan@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='c7ab131b'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='direct.c' language='LANG_C11'>
    <class-decl name='weft_sparse' size-in-bits='512' is-struct='yes' naming-typedef-id='da69ce0f' visibility='default' id='72e3c65c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='dtype' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='rows' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='columns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='entries' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='opaque' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weft_sparse_options' size-in-bits='640' is-struct='yes' naming-typedef-id='a1afd04e' visibility='default' id='77d31081'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='dtype' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='base' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='transpose' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='conjugate' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_sparse' type-id='72e3c65c' id='da69ce0f'/>
    <typedef-decl name='weft_sparse_options' type-id='77d31081' id='a1afd04e'/>
    <qualified-type-def type-id='a1afd04e' const='yes' id='1439e21e'/>
    <pointer-type-def type-id='1439e21e' size-in-bits='64' id='0b1f17dc'/>
    <function-decl name='weft_sparse_solve' mangled-name='weft_sparse_solve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_sparse_solve@@WEFT_0'>
      <parameter type-id='da69ce0f'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='0b1f17dc'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='krylov.c' language='LANG_C11'>
    <class-decl name='weft_krylov_options' size-in-bits='1152' is-struct='yes' naming-typedef-id='134e30e7' visibility='default' id='e9f361c4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='method' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='preconditioner' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='block_rows' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='restart' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tolerance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='absolute_tolerance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_iterations' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='guess' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='precondition' type-id='fff4248e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='progress' type-id='06d84f59' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='sum' type-id='cf84a58c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='prepared' type-id='3beac349' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='reserved' type-id='c5c8f07d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weft_krylov_report' size-in-bits='448' is-struct='yes' naming-typedef-id='0fc1704d' visibility='default' id='1c259db0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='outcome' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='iterations' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='residual' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='reserved' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weft_linear_operator' size-in-bits='576' is-struct='yes' naming-typedef-id='020080c3' visibility='default' id='ad2c38be'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='sparse' type-id='2e1ca7af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dense' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='apply' type-id='fff4248e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='diagonal' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='reserved' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weft_preconditioner_handle' size-in-bits='512' is-struct='yes' naming-typedef-id='d96d8989' visibility='default' id='aa53a1f4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='dtype' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='rows' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='levels' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='opaque' type-id='81c40843' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_apply' type-id='cfc81432' id='143e4885'/>
    <typedef-decl name='weft_krylov_options' type-id='e9f361c4' id='134e30e7'/>
    <typedef-decl name='weft_krylov_report' type-id='1c259db0' id='0fc1704d'/>
    <typedef-decl name='weft_linear_operator' type-id='ad2c38be' id='020080c3'/>
    <typedef-decl name='weft_preconditioner_handle' type-id='aa53a1f4' id='d96d8989'/>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='320' id='81c40843'>
      <subrange length='5' type-id='f0981eeb' id='53010e10'/>
    </array-type-def>
    <qualified-type-def type-id='134e30e7' const='yes' id='1c03bd17'/>
    <pointer-type-def type-id='1c03bd17' size-in-bits='64' id='56e2e707'/>
    <qualified-type-def type-id='020080c3' const='yes' id='3164d133'/>
    <pointer-type-def type-id='3164d133' size-in-bits='64' id='dab52a5b'/>
    <qualified-type-def type-id='d96d8989' const='yes' id='c07fa119'/>
    <pointer-type-def type-id='c07fa119' size-in-bits='64' id='3beac349'/>
    <qualified-type-def type-id='da69ce0f' const='yes' id='f18802df'/>
    <pointer-type-def type-id='f18802df' size-in-bits='64' id='2e1ca7af'/>
    <pointer-type-def type-id='c3d2ee5d' size-in-bits='64' id='06d84f59'/>
    <pointer-type-def type-id='27ef8cf2' size-in-bits='64' id='cf84a58c'/>
    <pointer-type-def type-id='143e4885' size-in-bits='64' id='fff4248e'/>
    <pointer-type-def type-id='0fc1704d' size-in-bits='64' id='a77a4616'/>
    <function-decl name='weft_krylov' mangled-name='weft_krylov' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_krylov@@WEFT_0'>
      <parameter type-id='dab52a5b'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='a77a4616'/>
      <parameter type-id='56e2e707'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-type size-in-bits='64' id='27ef8cf2'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='44ceaa08'/>
      <return type-id='647ef825'/>
    </function-type>
    <function-type size-in-bits='64' id='cfc81432'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <return type-id='647ef825'/>
    </function-type>
    <function-type size-in-bits='64' id='c3d2ee5d'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='lobpcg.c' language='LANG_C11'>
    <class-decl name='weft_lobpcg_options' size-in-bits='1024' is-struct='yes' naming-typedef-id='97d6004f' visibility='default' id='9eed996c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='largest' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='preconditioner' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tolerance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_iterations' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='mass' type-id='dab52a5b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='guess' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='prepared' type-id='3beac349' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='precondition' type-id='fff4248e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_lobpcg_options' type-id='9eed996c' id='97d6004f'/>
    <qualified-type-def type-id='97d6004f' const='yes' id='cfcba1ff'/>
    <pointer-type-def type-id='cfcba1ff' size-in-bits='64' id='f28fc24f'/>
    <function-decl name='weft_lobpcg' mangled-name='weft_lobpcg' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_lobpcg@@WEFT_0'>
      <parameter type-id='dab52a5b'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='a77a4616'/>
      <parameter type-id='f28fc24f'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='preconditioner.c' language='LANG_C11'>
    <enum-decl name='weft_preconditioner' naming-typedef-id='fe0aaf42' id='457e30a6'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEFT_PRECONDITIONER_NONE' value='0'/>
      <enumerator name='WEFT_PRECONDITIONER_JACOBI' value='1'/>
      <enumerator name='WEFT_PRECONDITIONER_BLOCK_JACOBI' value='2'/>
      <enumerator name='WEFT_PRECONDITIONER_AMG' value='3'/>
      <enumerator name='WEFT_PRECONDITIONER_ILU' value='4'/>
      <enumerator name='WEFT_PRECONDITIONER_IC' value='5'/>
      <enumerator name='WEFT_PRECONDITIONER_LU' value='6'/>
      <enumerator name='WEFT_PRECONDITIONER_LOWER' value='7'/>
      <enumerator name='WEFT_PRECONDITIONER_UPPER' value='8'/>
    </enum-decl>
    <class-decl name='weft_preconditioner_options' size-in-bits='640' is-struct='yes' naming-typedef-id='65af0673' visibility='default' id='34809544'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='block_rows' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='near_null' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_preconditioner' type-id='457e30a6' id='fe0aaf42'/>
    <typedef-decl name='weft_preconditioner_options' type-id='34809544' id='65af0673'/>
    <qualified-type-def type-id='65af0673' const='yes' id='7fb9bfc3'/>
    <pointer-type-def type-id='7fb9bfc3' size-in-bits='64' id='fa691bcb'/>
    <pointer-type-def type-id='d96d8989' size-in-bits='64' id='2ac4c462'/>
    <function-decl name='weft_preconditioner_create' mangled-name='weft_preconditioner_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_preconditioner_create@@WEFT_0'>
      <parameter type-id='da69ce0f'/>
      <parameter type-id='fe0aaf42'/>
      <parameter type-id='2ac4c462'/>
      <parameter type-id='fa691bcb'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_preconditioner_update' mangled-name='weft_preconditioner_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_preconditioner_update@@WEFT_0'>
      <parameter type-id='d96d8989'/>
      <parameter type-id='da69ce0f'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_preconditioner_apply' mangled-name='weft_preconditioner_apply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_preconditioner_apply@@WEFT_0'>
      <parameter type-id='d96d8989'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_preconditioner_free' mangled-name='weft_preconditioner_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_preconditioner_free@@WEFT_0'>
      <parameter type-id='d96d8989'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='tridiagonal.c' language='LANG_C11'>
    <class-decl name='weft_tridiagonal_options' size-in-bits='576' is-struct='yes' naming-typedef-id='032903a2' visibility='default' id='1e1fa183'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='info' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_tridiagonal_options' type-id='1e1fa183' id='032903a2'/>
    <qualified-type-def type-id='032903a2' const='yes' id='b55d1a52'/>
    <pointer-type-def type-id='b55d1a52' size-in-bits='64' id='f990aae8'/>
    <function-decl name='weft_tridiagonal_solve' mangled-name='weft_tridiagonal_solve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_tridiagonal_solve@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='f990aae8'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='search.c' language='LANG_C11'>
    <class-decl name='weft_search_options' size-in-bits='576' is-struct='yes' naming-typedef-id='0ffeba42' visibility='default' id='54cbba45'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='descending' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='right' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_search_options' type-id='54cbba45' id='0ffeba42'/>
    <qualified-type-def type-id='0ffeba42' const='yes' id='f281fe92'/>
    <pointer-type-def type-id='f281fe92' size-in-bits='64' id='7aa3fba8'/>
    <function-decl name='weft_search' mangled-name='weft_search' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_search@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='7aa3fba8'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='sort.c' language='LANG_C11'>
    <class-decl name='weft_sort_options' size-in-bits='640' is-struct='yes' naming-typedef-id='f98a70e2' visibility='default' id='ded9d73d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='descending' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='indices' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_sort_options' type-id='ded9d73d' id='f98a70e2'/>
    <qualified-type-def type-id='f98a70e2' const='yes' id='8a0a2652'/>
    <pointer-type-def type-id='8a0a2652' size-in-bits='64' id='c5fa8ee8'/>
    <function-decl name='weft_sort' mangled-name='weft_sort' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_sort@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='c5fa8ee8'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_sort_by_key' mangled-name='weft_sort_by_key' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_sort_by_key@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='c5fa8ee8'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_kth' mangled-name='weft_kth' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_kth@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='c5fa8ee8'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_merge' mangled-name='weft_merge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_merge@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='c5fa8ee8'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='arrays.c' language='LANG_C11'>
    <pointer-type-def type-id='da69ce0f' size-in-bits='64' id='cb1097ba'/>
    <function-decl name='weft_sparse_from_csr' mangled-name='weft_sparse_from_csr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_sparse_from_csr@@WEFT_0'>
      <parameter type-id='7f8f309c'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cb1097ba'/>
      <parameter type-id='0b1f17dc'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_sparse_from_triplets' mangled-name='weft_sparse_from_triplets' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_sparse_from_triplets@@WEFT_0'>
      <parameter type-id='7f8f309c'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cb1097ba'/>
      <parameter type-id='0b1f17dc'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_sparse_to_csr' mangled-name='weft_sparse_to_csr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_sparse_to_csr@@WEFT_0'>
      <parameter type-id='da69ce0f'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='0b1f17dc'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='combine.c' language='LANG_C11'>
    <function-decl name='weft_sparse_product' mangled-name='weft_sparse_product' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_sparse_product@@WEFT_0'>
      <parameter type-id='da69ce0f'/>
      <parameter type-id='da69ce0f'/>
      <parameter type-id='cb1097ba'/>
      <parameter type-id='0b1f17dc'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_sparse_add' mangled-name='weft_sparse_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_sparse_add@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='da69ce0f'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='da69ce0f'/>
      <parameter type-id='cb1097ba'/>
      <parameter type-id='0b1f17dc'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_sparse_scale' mangled-name='weft_sparse_scale' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_sparse_scale@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='da69ce0f'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='cb1097ba'/>
      <parameter type-id='0b1f17dc'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_sparse_transpose' mangled-name='weft_sparse_transpose' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_sparse_transpose@@WEFT_0'>
      <parameter type-id='da69ce0f'/>
      <parameter type-id='cb1097ba'/>
      <parameter type-id='0b1f17dc'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_sparse_diagonal' mangled-name='weft_sparse_diagonal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_sparse_diagonal@@WEFT_0'>
      <parameter type-id='da69ce0f'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='0b1f17dc'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='handle.c' language='LANG_C11'>
    <function-decl name='weft_sparse_free' mangled-name='weft_sparse_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_sparse_free@@WEFT_0'>
      <parameter type-id='da69ce0f'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_sparse_update' mangled-name='weft_sparse_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_sparse_update@@WEFT_0'>
      <parameter type-id='da69ce0f'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='0b1f17dc'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='market.c' language='LANG_C11'>
    <function-decl name='weft_sparse_load' mangled-name='weft_sparse_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_sparse_load@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='cb1097ba'/>
      <parameter type-id='0b1f17dc'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_sparse_save' mangled-name='weft_sparse_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_sparse_save@@WEFT_0'>
      <parameter type-id='da69ce0f'/>
      <parameter type-id='80f4b756'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='multiply.c' language='LANG_C11'>
    <function-decl name='weft_sparse_multiply' mangled-name='weft_sparse_multiply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_sparse_multiply@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='da69ce0f'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='0b1f17dc'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='differences.c' language='LANG_C11'>
    <qualified-type-def type-id='a0eb0f08' const='yes' id='c80c3491'/>
    <pointer-type-def type-id='c80c3491' size-in-bits='64' id='a6370261'/>
    <function-decl name='weft_derivative_weights' mangled-name='weft_derivative_weights' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_derivative_weights@@WEFT_0'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='44ceaa08'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_laplacian_weights' mangled-name='weft_laplacian_weights' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_laplacian_weights@@WEFT_0'>
      <parameter type-id='a6370261'/>
      <parameter type-id='44ceaa08'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='stencil.c' language='LANG_C11'>
    <class-decl name='weft_stencil_options' size-in-bits='1856' is-struct='yes' naming-typedef-id='56524994' visibility='default' id='d8a63ae5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='boundary' type-id='b9ab9799' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='origin' type-id='b9ab9799' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='outside' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='scale' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='self' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='keep' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='source' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='per_point' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='penultimate' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='steps' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1504'>
        <var-decl name='unused' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='reserved' type-id='81c40843' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_stencil_options' type-id='d8a63ae5' id='56524994'/>
    <qualified-type-def type-id='56524994' const='yes' id='cef41444'/>
    <pointer-type-def type-id='cef41444' size-in-bits='64' id='383c292a'/>
    <function-decl name='weft_stencil' mangled-name='weft_stencil' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_stencil@@WEFT_0'>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='383c292a'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='einsum.c' language='LANG_C11'>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <function-decl name='weft_einsum' mangled-name='weft_einsum' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_einsum@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='6deee4b6'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='782b9776'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_einsum_path' mangled-name='weft_einsum_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_einsum_path@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='6deee4b6'/>
      <parameter type-id='26a90f95'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='7408d286'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='profile.c' language='LANG_C11'>
    <class-decl name='weft_profile_entry' size-in-bits='1216' is-struct='yes' naming-typedef-id='33b2ff17' visibility='default' id='b6a6f782'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='operation' type-id='16dc656a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='provider' type-id='16dc656a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='calls' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weft_profile_entry' type-id='b6a6f782' id='33b2ff17'/>
    <pointer-type-def type-id='33b2ff17' size-in-bits='64' id='0b997260'/>
    <function-decl name='weft_profile' mangled-name='weft_profile' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_profile@@WEFT_0'>
      <parameter type-id='0b997260'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='7292109c'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='report.c' language='LANG_C11'>
    <function-decl name='weft_profile_save' mangled-name='weft_profile_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_profile_save@@WEFT_0'>
      <parameter type-id='80f4b756'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
