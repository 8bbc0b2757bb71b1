<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweftmpi.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weft_mpi_alloc' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_alloc_rows' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_check' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_close' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_context' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_copy' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_fft' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_gather' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_gemm' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_krylov' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_load' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_open' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_reduce' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_save' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_scan' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_scatter' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_sparse_block' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_sparse_free' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_sparse_from_csr' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_sparse_multiply' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weft_mpi_stencil' version='WEFTMPI_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='call.c' language='LANG_C11'>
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
    <typedef-decl name='weft_mpi_team' type-id='8e7bcdac' id='c6aa2ab7'/>
    <typedef-decl name='weft_status' type-id='1edac631' id='647ef825'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <pointer-type-def type-id='c6aa2ab7' size-in-bits='64' id='0c04318a'/>
    <function-decl name='weft_mpi_check' mangled-name='weft_mpi_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_check@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='647ef825'/>
      <return type-id='647ef825'/>
    </function-decl>
    <class-decl name='weft_mpi_team' is-struct='yes' visibility='default' is-declaration-only='yes' id='8e7bcdac'/>
  </abi-instr>
  <abi-instr address-size='64' path='copy.c' language='LANG_C11'>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <array-type-def dimensions='1' type-id='3ff5601b' size-in-bits='512' id='b9ab9799'>
      <subrange length='16' type-id='f0981eeb' id='848d0938'/>
    </array-type-def>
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
    <class-decl name='weft_mpi_array' size-in-bits='5376' is-struct='yes' naming-typedef-id='d7c21987' visibility='default' id='88e61246'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='local' type-id='44ceaa08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2496'>
        <var-decl name='shape' type-id='7f8f309c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3584'>
        <var-decl name='start' type-id='0a5bb98a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4608'>
        <var-decl name='grid' type-id='b9ab9799' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5120'>
        <var-decl name='bounds' type-id='505bed1a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5184'>
        <var-decl name='reserved' type-id='c5bff621' visibility='default'/>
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
    <typedef-decl name='weft_mpi_array' type-id='88e61246' id='d7c21987'/>
    <typedef-decl name='weft_shape' type-id='a9302ef9' id='7f8f309c'/>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='192' id='c5bff621'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='384' id='81cc5708'>
      <subrange length='6' type-id='f0981eeb' id='52fa524b'/>
    </array-type-def>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <qualified-type-def type-id='9da381c4' const='yes' id='f07b7694'/>
    <pointer-type-def type-id='f07b7694' size-in-bits='64' id='505bed1a'/>
    <function-decl name='weft_mpi_copy' mangled-name='weft_mpi_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_copy@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='d7c21987'/>
      <parameter type-id='d7c21987'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_mpi_scatter' mangled-name='weft_mpi_scatter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_scatter@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='d7c21987'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_mpi_gather' mangled-name='weft_mpi_gather' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_gather@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='d7c21987'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='44ceaa08'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='fft.c' language='LANG_C11'>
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
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='512' id='c5d13f42'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <qualified-type-def type-id='9f42f2b8' const='yes' id='4c476748'/>
    <pointer-type-def type-id='4c476748' size-in-bits='64' id='7667bf46'/>
    <function-decl name='weft_mpi_fft' mangled-name='weft_mpi_fft' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_fft@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='d7c21987'/>
      <parameter type-id='d7c21987'/>
      <parameter type-id='7667bf46'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='files.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <pointer-type-def type-id='d7c21987' size-in-bits='64' id='412acb6c'/>
    <function-decl name='weft_mpi_load' mangled-name='weft_mpi_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_load@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7f8f309c'/>
      <parameter type-id='412acb6c'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_mpi_save' mangled-name='weft_mpi_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_save@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='d7c21987'/>
      <parameter type-id='80f4b756'/>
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
    <function-decl name='weft_mpi_gemm' mangled-name='weft_mpi_gemm' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_gemm@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='d7c21987'/>
      <parameter type-id='d7c21987'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='d7c21987'/>
      <parameter type-id='782b9776'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='krylov.c' language='LANG_C11'>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <array-type-def dimensions='1' type-id='95e97e5e' size-in-bits='infinite' id='1fdc7fa6'>
      <subrange length='infinite' type-id='f0981eeb' id='031f2035'/>
    </array-type-def>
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
    <class-decl name='weft_mpi_operator' size-in-bits='640' is-struct='yes' naming-typedef-id='4cfe6bee' visibility='default' id='3773249d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='sparse' type-id='e1c7da10' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='weights' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='stencil' type-id='383c292a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='apply' type-id='f20c535b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='diagonal' type-id='6deee4b6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='reserved' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weft_mpi_sparse' size-in-bits='7360' is-struct='yes' visibility='default' id='0c616fc5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='next' type-id='5ef9ffa5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='serial' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='shape' type-id='7f8f309c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='row_bounds' type-id='505bed1a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='column_bounds' type-id='505bed1a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='own' type-id='da69ce0f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1856'>
        <var-decl name='border' type-id='da69ce0f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2368'>
        <var-decl name='border_rows' type-id='44ceaa08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4864'>
        <var-decl name='wanted' type-id='44ceaa08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='7360'>
        <var-decl name='counts' type-id='1fdc7fa6' visibility='default'/>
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
    <typedef-decl name='weft_apply' type-id='cfc81432' id='143e4885'/>
    <typedef-decl name='weft_krylov_options' type-id='e9f361c4' id='134e30e7'/>
    <typedef-decl name='weft_krylov_report' type-id='1c259db0' id='0fc1704d'/>
    <typedef-decl name='weft_mpi_apply' type-id='df56ee5d' id='c091eca6'/>
    <typedef-decl name='weft_mpi_operator' type-id='3773249d' id='4cfe6bee'/>
    <typedef-decl name='weft_mpi_sparse' type-id='0c616fc5' id='4606064a'/>
    <typedef-decl name='weft_preconditioner_handle' type-id='aa53a1f4' id='d96d8989'/>
    <typedef-decl name='weft_sparse' type-id='72e3c65c' id='da69ce0f'/>
    <typedef-decl name='weft_stencil_options' type-id='d8a63ae5' id='56524994'/>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='256' id='85c64d26'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='320' id='81c40843'>
      <subrange length='5' type-id='f0981eeb' id='53010e10'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='448' id='c5c8f07d'>
      <subrange length='7' type-id='f0981eeb' id='16fc326e'/>
    </array-type-def>
    <qualified-type-def type-id='44ceaa08' const='yes' id='114cd218'/>
    <pointer-type-def type-id='114cd218' size-in-bits='64' id='6deee4b6'/>
    <qualified-type-def type-id='134e30e7' const='yes' id='1c03bd17'/>
    <pointer-type-def type-id='1c03bd17' size-in-bits='64' id='56e2e707'/>
    <qualified-type-def type-id='4cfe6bee' const='yes' id='8dca947e'/>
    <pointer-type-def type-id='8dca947e' size-in-bits='64' id='89e7803c'/>
    <qualified-type-def type-id='4606064a' const='yes' id='fbad479a'/>
    <pointer-type-def type-id='fbad479a' size-in-bits='64' id='e1c7da10'/>
    <qualified-type-def type-id='d96d8989' const='yes' id='c07fa119'/>
    <pointer-type-def type-id='c07fa119' size-in-bits='64' id='3beac349'/>
    <qualified-type-def type-id='56524994' const='yes' id='cef41444'/>
    <pointer-type-def type-id='cef41444' size-in-bits='64' id='383c292a'/>
    <pointer-type-def type-id='c3d2ee5d' size-in-bits='64' id='06d84f59'/>
    <pointer-type-def type-id='27ef8cf2' size-in-bits='64' id='cf84a58c'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='143e4885' size-in-bits='64' id='fff4248e'/>
    <pointer-type-def type-id='0fc1704d' size-in-bits='64' id='a77a4616'/>
    <pointer-type-def type-id='c091eca6' size-in-bits='64' id='f20c535b'/>
    <pointer-type-def type-id='4606064a' size-in-bits='64' id='5ef9ffa5'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='weft_mpi_krylov' mangled-name='weft_mpi_krylov' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_krylov@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='89e7803c'/>
      <parameter type-id='d7c21987'/>
      <parameter type-id='d7c21987'/>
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
    <function-type size-in-bits='64' id='df56ee5d'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='d7c21987'/>
      <parameter type-id='d7c21987'/>
      <return type-id='647ef825'/>
    </function-type>
    <function-type size-in-bits='64' id='c3d2ee5d'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='layout.c' language='LANG_C11'>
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
    <typedef-decl name='weft_dtype' type-id='79d6c3d1' id='5bff5efd'/>
    <function-decl name='weft_mpi_alloc' mangled-name='weft_mpi_alloc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_alloc@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='5bff5efd'/>
      <parameter type-id='7f8f309c'/>
      <parameter type-id='7f8f309c'/>
      <parameter type-id='412acb6c'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_mpi_alloc_rows' mangled-name='weft_mpi_alloc_rows' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_alloc_rows@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='5bff5efd'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='412acb6c'/>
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
    <function-decl name='weft_mpi_reduce' mangled-name='weft_mpi_reduce' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_reduce@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='d7c21987'/>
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
    <function-decl name='weft_mpi_scan' mangled-name='weft_mpi_scan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_scan@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='d7c21987'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d7c21987'/>
      <parameter type-id='c7ab131b'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='sparse_build.c' language='LANG_C11'>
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
    <typedef-decl name='weft_sparse_options' type-id='77d31081' id='a1afd04e'/>
    <qualified-type-def type-id='a1afd04e' const='yes' id='1439e21e'/>
    <pointer-type-def type-id='1439e21e' size-in-bits='64' id='0b1f17dc'/>
    <pointer-type-def type-id='5ef9ffa5' size-in-bits='64' id='128d4e1d'/>
    <pointer-type-def type-id='da69ce0f' size-in-bits='64' id='cb1097ba'/>
    <function-decl name='weft_mpi_sparse_from_csr' mangled-name='weft_mpi_sparse_from_csr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_sparse_from_csr@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='7f8f309c'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='128d4e1d'/>
      <parameter type-id='0b1f17dc'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_mpi_sparse_block' mangled-name='weft_mpi_sparse_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_sparse_block@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='e1c7da10'/>
      <parameter type-id='cb1097ba'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_mpi_sparse_free' mangled-name='weft_mpi_sparse_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_sparse_free@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='5ef9ffa5'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='sparse_multiply.c' language='LANG_C11'>
    <function-decl name='weft_mpi_sparse_multiply' mangled-name='weft_mpi_sparse_multiply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_sparse_multiply@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='e1c7da10'/>
      <parameter type-id='d7c21987'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='d7c21987'/>
      <parameter type-id='0b1f17dc'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='stencil.c' language='LANG_C11'>
    <function-decl name='weft_mpi_stencil' mangled-name='weft_mpi_stencil' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_stencil@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <parameter type-id='44ceaa08'/>
      <parameter type-id='d7c21987'/>
      <parameter type-id='d7c21987'/>
      <parameter type-id='383c292a'/>
      <return type-id='647ef825'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='team.c' language='LANG_C11'>
    <typedef-decl name='MPI_Comm' type-id='ede5c707' id='0013bf71'/>
    <pointer-type-def type-id='7f6f351f' size-in-bits='64' id='ede5c707'/>
    <pointer-type-def type-id='0c04318a' size-in-bits='64' id='8a9a1ee0'/>
    <class-decl name='ompi_communicator_t' is-struct='yes' visibility='default' is-declaration-only='yes' id='7f6f351f'/>
    <function-decl name='weft_mpi_open' mangled-name='weft_mpi_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_open@@WEFTMPI_0'>
      <parameter type-id='0013bf71'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8a9a1ee0'/>
      <return type-id='647ef825'/>
    </function-decl>
    <function-decl name='weft_mpi_close' mangled-name='weft_mpi_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_close@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weft_mpi_context' mangled-name='weft_mpi_context' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weft_mpi_context@@WEFTMPI_0'>
      <parameter type-id='0c04318a'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
