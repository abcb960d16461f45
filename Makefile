# `make run` and `make test` are all that a fresh Debian or Ubuntu machine with Swift needs.

BUILD_PACKAGES := pkg-config libncurses-dev libcurl4-openssl-dev libchafa-dev libglib2.0-dev libjpeg-dev libpng-dev \
	libwebp-dev libgif-dev liblcms2-dev libheif-dev libxml2-dev zlib1g-dev ca-certificates
TEST_PACKAGES := libvterm-dev tmux ncurses-term nginx-light openssl imagemagick libheif-examples
BENCH_PACKAGES := libvterm-dev curl fzf timg
SCREENSHOT_PACKAGES := xvfb xterm xdotool imagemagick fonts-dejavu-core

SWIFT_FLAGS ?=
RELEASE := swift build -c release --static-swift-stdlib $(SWIFT_FLAGS)
SWIFT_CODE := Package.swift Sources Tests
INSTALL_PACKAGES := sh .ci/install-packages.sh

.PHONY: build run test lint format bench screenshots clean

build:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES)
	$(RELEASE) --product inview

run: build
	@.build/release/inview $(ARGS)

# The tests that use a terminal drive the release binary.
test: build
	@$(INSTALL_PACKAGES) $(TEST_PACKAGES)
	swift test --no-parallel $(SWIFT_FLAGS) $(if $(FILTER),--filter '$(FILTER)')

lint:
	swift format lint --strict --recursive --parallel $(SWIFT_CODE)

format:
	swift format --in-place --recursive --parallel $(SWIFT_CODE)

bench: build
	@$(INSTALL_PACKAGES) $(BENCH_PACKAGES)
	$(RELEASE) --product inview-bench
	.build/release/inview-bench $(CASES)

screenshots: build
	@$(INSTALL_PACKAGES) $(SCREENSHOT_PACKAGES)
	xvfb-run -a -s '-screen 0 1600x1000x24' sh .ci/screenshots.sh docs/images

clean:
	rm -rf .build
