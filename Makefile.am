ACLOCAL_AMFLAGS = -I m4

# include/paddle is searched for quoted names only: its error.h would hide the C library's. In a build
# in the source tree its math/ would hide ours, so the top comes first.
PUBLIC_CPPFLAGS = -I$(top_builddir)/include -I$(top_srcdir)/include \
  -iquote $(top_srcdir) -iquote $(top_builddir)/include/paddle
AM_CPPFLAGS = -D_GNU_SOURCE -DPD_LIBDIR='"$(libdir)"' $(PUBLIC_CPPFLAGS) \
  $(OPENBLAS_CFLAGS) $(PROTOBUF_C_CFLAGS) $(ZLIB_CFLAGS) $(CUNIT_CFLAGS)
# Without contraction, a result does not depend on where the compiler chose to fuse.
AM_CFLAGS = -std=gnu11 -pthread -fvisibility=hidden -ffp-contract=off -fno-math-errno \
  $(WARNING_CFLAGS)
# Archives are made of the same objects as shared libraries, so one compilation of each file is
# enough. An installed library clears this, to get its archive.
AM_LIBTOOLFLAGS = --tag=disable-static

noinst_LTLIBRARIES =
noinst_PROGRAMS =
check_LTLIBRARIES =
check_PROGRAMS =
EXTRA_PROGRAMS =
TESTS =
CLEANFILES =
EXTRA_DIST = CONTRIBUTING.md LICENSE README.md bootstrap.sh docs

include include/local.am
include math/local.am
include math/cuda/local.am
include net/local.am
include capi/local.am
include capi/faces.am
include capi/mpi/local.am
include capi/optimizer/local.am
include capi/packages/local.am
include tools/local.am
include docs/reference/local.am
include examples/local.am
include tests/local.am
include bench/local.am
include bench/gpu/local.am
include bench/peers/local.am

# Automake removes files alone. These folders are ours, and go too once they are empty.
uninstall-hook: uninstall-folders
.PHONY: uninstall-folders
uninstall-folders:
	for folder in '$(DESTDIR)$(paddleincludedir)' '$(DESTDIR)$(pkgincludedir)' \
	  '$(DESTDIR)$(pkgdatadir)' '$(DESTDIR)$(cmakedir)'; do \
	  test ! -d "$$folder" || find "$$folder" -depth -type d -empty -exec rmdir {} \; || exit; \
	done
