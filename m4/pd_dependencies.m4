# PD_CHECK_OPENBLAS: sets OPENBLAS_CFLAGS and OPENBLAS_LIBS, or fails.
AC_DEFUN([PD_CHECK_OPENBLAS], [
AC_ARG_WITH([openblas],
  [AS_HELP_STRING([--with-openblas@<:@=DIR@:>@],
    [use the OpenBLAS under DIR/include and DIR/lib @<:@default: ask pkg-config@:>@])],
  [], [with_openblas=yes])
AS_CASE([$with_openblas],
  [no], [AC_MSG_ERROR([this library cannot be built without OpenBLAS])],
  [yes], [PKG_CHECK_MODULES([OPENBLAS], [openblas], [],
            [AC_MSG_ERROR([OpenBLAS was not found (Debian: libopenblas-dev); try --with-openblas=DIR])])],
  [AS_IF([test ! -d "$with_openblas/lib"],
     [AC_MSG_ERROR([--with-openblas: $with_openblas/lib is not a directory])])
   OPENBLAS_CFLAGS="-I$with_openblas/include -I$with_openblas/include/openblas"
   OPENBLAS_LIBS="-L$with_openblas/lib -lopenblas"
   AC_SUBST([OPENBLAS_RPATH], ["-R$with_openblas/lib"])])
# Its header does not pass our warnings.
OPENBLAS_CFLAGS=$(echo " $OPENBLAS_CFLAGS" | sed 's| -I| -isystem |g')

AC_MSG_CHECKING([whether a program links with OpenBLAS])
pd_user_cppflags=$CPPFLAGS pd_user_libs=$LIBS
CPPFLAGS="$OPENBLAS_CFLAGS $CPPFLAGS" LIBS="$OPENBLAS_LIBS $LIBS -lm -lpthread"
AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <cblas.h>]], [[blasint n = !openblas_get_config(); return n;]])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([cannot link with OpenBLAS using $OPENBLAS_CFLAGS $OPENBLAS_LIBS])])
CPPFLAGS=$pd_user_cppflags LIBS=$pd_user_libs
])

# PD_CHECK_PROTOBUF_C: sets PROTOBUF_C_CFLAGS, PROTOBUF_C_LIBS and PROTOC_C, or fails.
AC_DEFUN([PD_CHECK_PROTOBUF_C], [
PKG_CHECK_MODULES([PROTOBUF_C], [libprotobuf-c >= 1.0], [],
  [AC_MSG_ERROR([protobuf-c was not found (Debian: libprotobuf-c-dev)])])
AC_ARG_VAR([PROTOC_C], [protobuf-c's compiler])
AC_CHECK_PROGS([PROTOC_C], [protoc-c])
AS_IF([test -z "$PROTOC_C"], [AC_MSG_ERROR([protoc-c was not found (Debian: protobuf-c-compiler)])])
])

# PD_CHECK_MPI: sets MPI_PACKAGE, MPI_CFLAGS, MPI_LIBS, mpi_summary and the conditional HAVE_MPI.
AC_DEFUN([PD_CHECK_MPI], [
AC_ARG_WITH([mpi],
  [AS_HELP_STRING([--with-mpi@<:@=PACKAGE@:>@],
    [build data-parallel training on the MPI of this pkg-config name @<:@default: ompi-c, if found@:>@])],
  [], [with_mpi=auto])
AS_CASE([$with_mpi], [yes | no | auto], [MPI_PACKAGE=ompi-c], [MPI_PACKAGE=$with_mpi])
AC_SUBST([MPI_PACKAGE])
mpi_summary=no
AS_IF([test "$with_mpi" != no],
  [PKG_CHECK_MODULES([MPI], [$MPI_PACKAGE], [mpi_summary=$MPI_PACKAGE],
    [AS_IF([test "$with_mpi" != auto],
      [AC_MSG_ERROR([pkg-config does not know $MPI_PACKAGE (Debian: libopenmpi-dev)])])])])
# Its header does not pass our warnings.
MPI_CFLAGS=$(echo " $MPI_CFLAGS" | sed 's| -I| -isystem |g')
AM_CONDITIONAL([HAVE_MPI], [test "$mpi_summary" != no])
])
