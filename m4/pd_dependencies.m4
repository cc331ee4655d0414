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

# PD_CHECK_PTHREADPOOL: sets PTHREADPOOL_LIBS, or fails. That library ships no pkg-config file.
AC_DEFUN([PD_CHECK_PTHREADPOOL], [
pd_missing="pthreadpool was not found (Debian: libpthreadpool-dev)"
AC_CHECK_HEADER([pthreadpool.h], [], [AC_MSG_ERROR([$pd_missing])])
AC_CHECK_LIB([pthreadpool], [pthreadpool_create], [PTHREADPOOL_LIBS=-lpthreadpool],
  [AC_MSG_ERROR([$pd_missing])], [-lpthread])
])

# PD_CHECK_PROTOBUF_C: sets PROTOBUF_C_CFLAGS, PROTOBUF_C_LIBS and PROTOC_C, or fails.
AC_DEFUN([PD_CHECK_PROTOBUF_C], [
PKG_CHECK_MODULES([PROTOBUF_C], [libprotobuf-c >= 1.0], [],
  [AC_MSG_ERROR([protobuf-c was not found (Debian: libprotobuf-c-dev)])])
AC_ARG_VAR([PROTOC_C], [protobuf-c's compiler])
AC_CHECK_PROGS([PROTOC_C], [protoc-c])
AS_IF([test -z "$PROTOC_C"], [AC_MSG_ERROR([protoc-c was not found (Debian: protobuf-c-compiler)])])
])
