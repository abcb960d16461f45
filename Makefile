# `make run` and `make test` are all that a fresh Debian or Ubuntu machine with Swift needs.

BUILD_PACKAGES := pkg-config libncurses-dev libcurl4-openssl-dev libchafa-dev libglib2.0-dev libjpeg-dev libpng-dev \
	libwebp-dev libgif-dev liblcms2-dev libheif-dev libtiff-dev libxml2-dev libmd4c-dev zlib1g-dev ca-certificates \
	libbrotli-dev libzstd-dev liblzma-dev libbz2-dev libidn2-dev libsqlite3-dev
TEST_PACKAGES := libvterm-dev tmux ncurses-term openssl imagemagick libheif-examples \
	libjpeg-turbo-progs libtiff-tools webp man-db zsh fish git zip xz-utils bzip2 zstd parallel
BENCH_PACKAGES := libvterm-dev python3-venv curl fzf timg libjpeg-turbo-progs openssl openssh-client
SCREENSHOT_PACKAGES := xvfb xauth xterm kitty libgl1-mesa-dri xdotool imagemagick fonts-dejavu-core

# From Debian 13 and Ubuntu 24.04 on, libheif's codecs are packages of their own.
HEIF_DECODERS := libheif-plugin-libde265 libheif-plugin-dav1d
HEIF_ENCODERS := libheif-plugin-x265 libheif-plugin-aomenc

SWIFT_FLAGS ?=
RELEASE := swift build -c release --static-swift-stdlib $(SWIFT_FLAGS)
SWIFT_CODE := Package.swift Resources Sources Tests
INSTALL_PACKAGES := sh .ci/install-packages.sh
INSTALL_HEIF_PLUGINS := ! dpkg -s libheif1 2>/dev/null | grep -q libheif-plugin || $(INSTALL_PACKAGES)
INSTALL_NGINX := sh .ci/install-server.sh nginx-light nginx /usr/sbin/nginx
INSTALL_SSHD := sh .ci/install-server.sh openssh-server ssh /usr/sbin/sshd
AS_ROOT := $$([ $$(id -u) -eq 0 ] || echo sudo)
TOOLCHAIN ?= $$(dirname "$$(dirname "$$(realpath "$$(command -v swift)")")")

PREFIX ?= /usr/local
BINARY := $(DESTDIR)$(PREFIX)/bin/inview
SHARE := $(DESTDIR)$(PREFIX)/share
MANUALS := man:man/man1/inview.1 bash:bash-completion/completions/inview zsh:zsh/site-functions/_inview \
	fish:fish/vendor_completions.d/inview.fish
MINIO ?= .build/minio/bin/minio
PYARROW := pyarrow==27.0.0
WRITERS := $(PYARROW) datasets==5.2.0 duckdb==2.0.1 openpyxl==3.1.5 pillow==13.0.0 polars==2.2.0 webdataset==1.0.2 \
	xlsxwriter==3.3.7
IMG2DATASET := .build/img2dataset/bin/img2dataset
FUZZ_SECONDS ?= 180
FUZZER := .build/fuzz/release/inview-fuzz

.PHONY: build run test test-debian-13 test-minio fixtures lint format bench soak sanitize fuzz screenshots install uninstall deb prove-deb clean

build:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES)
	@$(INSTALL_HEIF_PLUGINS) $(HEIF_DECODERS)
	$(RELEASE) --product inview

run: build
	@.build/release/inview $(ARGS)

# The tests that use a terminal drive the release binary.
test: build
	@$(INSTALL_PACKAGES) $(TEST_PACKAGES)
	@$(INSTALL_HEIF_PLUGINS) $(HEIF_ENCODERS)
	@$(INSTALL_NGINX)
	swift test --no-parallel $(SWIFT_FLAGS) $(if $(FILTER),--filter '$(FILTER)')

test-debian-13:
	@$(INSTALL_PACKAGES) debootstrap
	$(AS_ROOT) sh .ci/make-in-debian.sh trixie .build/debian-13 $(TOOLCHAIN) test \
		SWIFT_FLAGS='$(SWIFT_FLAGS)' FILTER='$(FILTER)'

# Debian has no minio, so it is conda-forge's unless MINIO names another.
test-minio: $(MINIO)
	@$(INSTALL_PACKAGES) curl
	INVIEW_MINIO=$(abspath $(MINIO)) $(MAKE) test FILTER=MinioTests

.build/minio/bin/minio:
	micromamba create -y -p $(abspath .build/minio) -c conda-forge minio-server

# It needs other versions of the libraries than the other writers do.
$(IMG2DATASET):
	@$(INSTALL_PACKAGES) python3-venv
	python3 -m venv .build/img2dataset
	.build/img2dataset/bin/pip install -q img2dataset==1.47.0

fixtures: $(IMG2DATASET)
	@$(INSTALL_PACKAGES) python3-venv
	python3 -m venv .build/writers
	.build/writers/bin/pip install -q $(WRITERS)
	.build/writers/bin/python Tests/Datasets/make_fixtures.py $(IMG2DATASET)

lint:
	swift format lint --strict --recursive --parallel $(SWIFT_CODE)

format:
	swift format --in-place --recursive --parallel $(SWIFT_CODE)

bench: build $(if $(filter img2dataset,$(CASES)),$(IMG2DATASET))
	@$(INSTALL_PACKAGES) $(BENCH_PACKAGES)
	@$(INSTALL_NGINX)
	@$(INSTALL_SSHD)
	python3 -m venv .build/pyarrow
	.build/pyarrow/bin/pip install -q $(PYARROW)
	$(RELEASE) --product inview-bench
	.build/release/inview-bench $(CASES)

soak:
	INVIEW_SOAK_ROWS=1000000 $(MAKE) test FILTER=MonkeyTests

sanitize:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$(INSTALL_HEIF_PLUGINS) $(HEIF_DECODERS) $(HEIF_ENCODERS)
	@$(INSTALL_NGINX)
	swift test --no-parallel --sanitize thread --scratch-path .build/thread \
		--filter '^(ViewportKit|Pipeline|Bytes|Batch|Saving)Tests|^MarksTests.MarkKeeper|^ContainersTests.Shelf'
	ASAN_OPTIONS=detect_leaks=0 swift test --no-parallel --sanitize address --scratch-path .build/address \
		--filter '^(ViewportKit|Pipeline|Imaging|Packing|Containers|Formats|Fuzzing)Tests'

fuzz:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES)
	swift build -c release --scratch-path .build/fuzz --product inview-fuzz --sanitize address \
		-Xswiftc -sanitize=fuzzer -Xswiftc -use-ld=lld
	export ASAN_OPTIONS=detect_leaks=0; for target in $(or $(TARGETS),$$($(FUZZER))); do \
		$(FUZZER) $$target .build/fuzz/$$target -max_total_time=$(FUZZ_SECONDS) -timeout=20 \
			-artifact_prefix=.build/fuzz/ || exit; done

screenshots: build
	@$(INSTALL_PACKAGES) $(SCREENSHOT_PACKAGES)
	xvfb-run -a -s '-screen 0 1600x1000x24' sh .ci/screenshots.sh docs/images

# Under sudo Swift is seldom on the path, so a binary that is already built is taken as it is.
install: $(if $(shell command -v swift),build)
	install -D -s .build/release/inview "$(BINARY)"
	for manual in $(MANUALS); do file="$(SHARE)/$${manual#*:}"; install -d "$${file%/*}" && \
		.build/release/inview --generate $${manual%:*} >"$$file" && chmod 644 "$$file" || exit; done

uninstall:
	rm -f "$(BINARY)" $(foreach manual,$(MANUALS),"$(SHARE)/$(lastword $(subst :, ,$(manual)))")

deb:
	@$(INSTALL_PACKAGES) dpkg-dev
	rm -rf .build/deb .build/inview_*.deb
	$(MAKE) install DESTDIR=.build/deb PREFIX=/usr
	sh .ci/make-deb.sh .build/deb .build

prove-deb: deb
	@$(INSTALL_PACKAGES) debootstrap tmux
	$(AS_ROOT) sh .ci/prove-package.sh .build/inview_*.deb

clean:
	rm -rf .build
