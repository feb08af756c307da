# Builds other people's libraries for a wheel, from Debian's sources, and gathers their notices.
# Debian's own builds would bring in a new glibc, curl and Kerberos. The Makefile calls this with
# SYSTEM, CC, and HOME_FOLDER, under which all is kept. Remove that folder to build them anew.

SOURCES := $(HOME_FOLDER)/sources
INTO := $(HOME_FOLDER)/$(SYSTEM)/dependencies
WORK := $(INTO)/work
NOTICES := $(INTO)/notices
OPTIMISE := -O2 -fPIC -ffunction-sections -fdata-sections -w

.PHONY: libraries cmocka
.SECONDARY:
libraries: $(addprefix $(INTO)/built-,hdf5 libisal libyaml libcsv runtime)
cmocka: $(INTO)/built-cmocka

ifeq ($(SYSTEM),windows)
CMAKE_SYSTEM := -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CROSSCOMPILING_EMULATOR=wine
ISAL_SYSTEM := arch=mingw
CSV_LIBRARY := -o $(INTO)/lib/libcsv-3.dll -Wl,--out-implib,$(INTO)/lib/libcsv.a
RUNTIME_NOTICES := /usr/share/doc/mingw-w64-common/copyright /usr/share/doc/gcc-mingw-w64-base/copyright
else
CSV_LIBRARY := -o $(INTO)/lib/libcsv.so.3 -Wl,-soname,libcsv.so.3 && ln -sf libcsv.so.3 $(INTO)/lib/libcsv.so
RUNTIME_NOTICES := $(wildcard $(HOME_FOLDER)/glibc-2.17/share/licenses/gcc-libs/*)
endif

# apt keeps these lists apart from the system's, so no setting changes and no root is needed.
APT := apt-get -qq -o Dir::Etc::SourceList=$(SOURCES)/sources.list -o Dir::Etc::SourceParts=- \
    -o Dir::State::Lists=$(SOURCES)/lists -o Dir::Cache=$(SOURCES)/lists
$(SOURCES)/listed:
	mkdir -p $(SOURCES)/lists/partial
	apt-get indextargets --format 'deb-src $$(REPO_URI) $$(RELEASE) $$(COMPONENT)' \
	    'Created-By: Packages' 'Origin: Debian' | sort -u > $(SOURCES)/sources.list
	$(APT) update
	touch $@

$(SOURCES)/%/unpacked: | $(SOURCES)/listed
	rm -rf $(@D) && mkdir -p $(@D).download
	cd $(@D).download && $(APT) source --download-only --only-source $*
	dpkg-source --no-copy -x $(@D).download/*.dsc $(@D)
	touch $@

# Keeps a source's licence files. Debian's `copyright` names every author.
notices = mkdir -p $(NOTICES)/$(1) && cd $(SOURCES)/$(1) && cp debian/copyright $(2) $(NOTICES)/$(1)

# Configures a source with CMake, and installs it as a static library. HDF5's checks write into
# the current folder, which must therefore not be the checkout.
define cmake
mkdir -p $(WORK)
cd $(WORK) && cmake -S $(SOURCES)/$(1) -B $(WORK)/$(1) -Wno-dev --log-level=WARNING $(CMAKE_SYSTEM) \
    -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_C_FLAGS='$(OPTIMISE)' -DCMAKE_INSTALL_PREFIX=$(INTO) \
    -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF $(2)
+$(MAKE) -C $(WORK)/$(1) install
endef

$(INTO)/built-zlib: $(SOURCES)/zlib/unpacked
	mkdir -p $(WORK)/zlib
	cd $(WORK)/zlib && CFLAGS='$(OPTIMISE)' CHOST=$(shell $(CC) -dumpmachine) \
	    $(SOURCES)/zlib/configure --static --prefix=$(INTO)
	$(MAKE) -C $(WORK)/zlib install
	$(call notices,zlib)
	touch $@

# HDF5 1.10 includes a header that MinGW lacks. It also measures `long double` with a program that
# it does not run when it cross-compiles, so the answer is written for it: 18 digits.
$(INTO)/built-hdf5: $(SOURCES)/hdf5/unpacked $(INTO)/built-zlib
	mkdir -p $(WORK)/hdf5
	sed -i '0,\|^#include <sys/wait.h>|s||#if __has_include(<sys/wait.h>)\n# include <sys/wait.h>\n#endif|' \
	    $(SOURCES)/hdf5/src/H5private.h
	printf '18;0;' > $(WORK)/hdf5/pac_Cconftest.out
	$(call cmake,hdf5,-DHDF5_ENABLE_Z_LIB_SUPPORT=ON -DZLIB_INCLUDE_DIR=$(INTO)/include \
	    -DZLIB_LIBRARY=$(INTO)/lib/libz.a -DHDF5_DISABLE_COMPILER_WARNINGS=ON \
	    $(patsubst %,-DHDF5_%=OFF,BUILD_TOOLS BUILD_UTILS BUILD_EXAMPLES BUILD_CPP_LIB \
	        ENABLE_SZIP_SUPPORT ENABLE_EMBEDDED_LIBINFO))
	$(call notices,hdf5,COPYING COPYING_LBNL_HDF5)
	touch $@

$(INTO)/built-libisal: $(SOURCES)/libisal/unpacked
	mkdir -p $(WORK) $(INTO)/lib $(INTO)/include/isa-l
	cp -r $(SOURCES)/libisal $(WORK)
	$(MAKE) -C $(WORK)/libisal -f Makefile.unx $(ISAL_SYSTEM) CC='$(CC) $(OPTIMISE)' AS=nasm DEBUG= \
	    DEBUG_nasm= have_as_w_avx512=y units='crc igzip' lib_name=$(INTO)/lib/libisal.a lib
	cp $(SOURCES)/libisal/include/*.h $(INTO)/include/isa-l
	$(call notices,libisal,LICENSE)
	touch $@

$(INTO)/built-libyaml: $(SOURCES)/libyaml/unpacked
	$(call cmake,libyaml)
	$(call notices,libyaml,License)
	touch $@

# libcsv is LGPL. It stays a shared library, which users can replace, and its source goes with it.
$(INTO)/built-libcsv: $(SOURCES)/libcsv/unpacked
	mkdir -p $(INTO)/lib $(INTO)/include
	$(CC) $(OPTIMISE) -s -shared $(SOURCES)/libcsv/libcsv.c $(CSV_LIBRARY)
	cp $(SOURCES)/libcsv/csv.h $(INTO)/include
	$(call notices,libcsv,COPYING.LESSER libcsv.c csv.h)
	touch $@

# The compiler's own libraries: libgomp, libgcc and, for Windows, MinGW's runtime and threads.
$(INTO)/built-runtime:
	mkdir -p $(NOTICES)/runtime
	cp /usr/share/common-licenses/GPL-3 $(NOTICES)/runtime
	set -e; for notice in $(RUNTIME_NOTICES); do \
	    cp $$notice $(NOTICES)/runtime/$$(basename $$(dirname $$notice)); done
	touch $@

$(INTO)/built-cmocka: $(SOURCES)/cmocka/unpacked
	$(call cmake,cmocka,-DWITH_EXAMPLES=OFF -DWITH_STATIC_LIB=ON)
	cp $(WORK)/cmocka/src/libcmocka-static.a $(INTO)/lib/libcmocka.a
	touch $@
