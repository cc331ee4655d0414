AC_PREREQ([2.69])
AC_INIT([paddle-capi], [0.1.0])
AC_CONFIG_SRCDIR([include/paddle/capi.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
dnl Not config.h: the legacy API installs a header of that name.
AC_CONFIG_HEADERS([build_config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

dnl libtool's current:revision:age. It follows the ABI and never the release number.
AC_SUBST([PADDLE_ABI_VERSION], [0:0:0])
dnl Taken when configure is generated, so that a tarball knows its commit.
AC_SUBST([PADDLE_COMMIT], [m4_esyscmd_s([git rev-parse --verify -q HEAD 2>/dev/null || echo unknown])])

AC_CANONICAL_HOST
AC_PROG_CC
AM_PROG_AR
LT_INIT([pic-only])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR
AM_CONDITIONAL([BUILD_SHARED], [test "$enable_shared" = yes])
AM_CONDITIONAL([BUILD_STATIC], [test "$enable_static" = yes])

AC_ARG_ENABLE([double],
  [AS_HELP_STRING([--enable-double], [make paddle_real a double])], [], [enable_double=no])
AS_IF([test "$enable_double" = yes], [PADDLE_REAL=double], [PADDLE_REAL=float])
AC_SUBST([PADDLE_REAL])

PD_CHECK_WARNINGS
PD_CHECK_SIMD
PD_CHECK_OPENBLAS
PD_CHECK_PROTOBUF_C
AC_CHECK_HEADER([dlpack/dlpack.h], [], [AC_MSG_ERROR([DLPack was not found (Debian: libdlpack-dev)])])
PKG_CHECK_MODULES([ZLIB], [zlib], [], [AC_MSG_ERROR([zlib was not found (Debian: zlib1g-dev)])])
AC_SUBST([DEPENDENCY_LIBS],
  ["$OPENBLAS_LIBS $PROTOBUF_C_LIBS $ZLIB_LIBS -lm -lpthread -ldl"])
PD_CHECK_CUDA
PD_CHECK_MPI

PKG_CHECK_MODULES([CUNIT], [cunit], [have_cunit=yes], [have_cunit=no])
AM_CONDITIONAL([HAVE_CUNIT], [test "$have_cunit" = yes])

AC_CONFIG_FILES([Makefile include/paddle/config.h])
AC_OUTPUT

AC_MSG_NOTICE([
  $PACKAGE_STRING

  prefix         $prefix
  paddle_real    $PADDLE_REAL
  libraries      shared: $enable_shared, static: $enable_static
  SIMD kernels   $simd_summary
  OpenBLAS       $OPENBLAS_LIBS
  GPU module     $cuda_summary
  MPI library    $mpi_summary
  CUnit          $have_cunit (needed by make check alone)
])
