# Everyday tasks. They need only Go and make; the explorer's tests and the screenshot also use tmux.

PREFIX    ?= /usr/local
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
FUZZTIME  ?= 30s
RELEASE   := a912597
VERSION   ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)

BUILD := CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)'
API   := testdata/release/api
PGO   := cmd/braid/default.pgo
# The benchmark links the index itself, so it must be optimised as braid is.
BENCH := go run -pgo=$(or $(wildcard $(PGO)),off) ./cmd/internal/bench $(if $(BUNDLE),-bundle "$(patsubst ~/%,$(HOME)/%,$(BUNDLE))")

.PHONY: build run test lint api fuzz share install dist bench pgo screenshot clean help

build: ## build bin/braid
	$(BUILD) -o bin/braid ./cmd/braid

run: build ## build braid and open the demo
	bin/braid demo

test: ## run the tests [TESTFLAGS=-race]
	go test $(TESTFLAGS) ./...
	@command -v tmux >/dev/null || echo "tmux is not installed, so the tests that drive the explorer in a terminal were skipped"

lint: api ## run gofmt, go vet, staticcheck and apidiff
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "gofmt would change:"; echo "$$unformatted"; exit 1; }
	go vet ./...
	go tool staticcheck ./...

# apidiff exits 0 whatever it finds, so its output decides.
api: ## check that every exported name of the release still works
	@broken=$$(for file in $$(find $(API) -name '*.api'); do \
		package=$${file#$(API)/}; go tool apidiff -incompatible $$file braid/$${package%.api} || exit 1; \
	done) || exit 1; \
	test -z "$$broken" || { echo "this would break the released Go API:"; echo "$$broken"; exit 1; }

fuzz: ## run each fuzz target in turn [FUZZTIME=30s]
	@set -e; for package in $$(go list ./...); do \
		tests=$$(go test -list '^Fuzz' $$package); \
		for target in $$(echo "$$tests" | grep '^Fuzz'); do \
			echo "$$package: $$target"; \
			go test $$package -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 2s; \
		done; \
	done

# The man pages and completions, laid out as they are under a prefix.
share: build
	rm -rf bin/share
	mkdir -p $(addprefix bin/share/,man/man1 bash-completion/completions zsh/site-functions fish/vendor_completions.d)
	bin/braid man bin/share/man/man1
	bin/braid completion bash > bin/share/bash-completion/completions/braid
	bin/braid completion zsh > bin/share/zsh/site-functions/_braid
	bin/braid completion fish > bin/share/fish/vendor_completions.d/braid.fish

install: share ## install braid, its man pages and completions [PREFIX=/usr/local DESTDIR=]
	@set -e; umask 022; cd bin; root='$(DESTDIR)$(PREFIX)'; case $$root in /*) ;; *) root="$(CURDIR)/$$root";; esac; \
	mkdir -p "$$root/bin"; install -m 755 braid "$$root/bin/braid"; \
	for file in $$(find share -type f); do mkdir -p "$$root/$${file%/*}"; install -m 644 $$file "$$root/$$file"; done; \
	echo "installed $$root/bin/braid"

dist: share ## build static archives and their checksums in dist/ [PLATFORMS=...]
	rm -rf dist
	@set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*}; arch=$${platform#*/}; name=braid-$(VERSION)-$$os-$$arch; \
		echo "dist/$$name.tar.gz"; \
		GOOS=$$os GOARCH=$$arch $(BUILD) -o dist/$$name/bin/braid ./cmd/braid; \
		cp -R bin/share README.md docs dist/$$name; \
		COPYFILE_DISABLE=1 tar -czf dist/$$name.tar.gz --owner=0 --group=0 -C dist $$name; \
		rm -r dist/$$name; \
	done
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) *.tar.gz > SHA256SUMS

# The first release, which the benchmark compares with. A checkout without history goes without those rows.
bin/braid-release:
	-mkdir -p bin/release && git archive $(RELEASE) | tar -x -C bin/release && $(MAKE) -C bin/release build VERSION=$(RELEASE) && mv bin/release/bin/braid $@
	rm -rf bin/release

bench: build bin/braid-release ## print the table of speeds [BUNDLE=folder BENCHFLAGS=-help]
	@$(BENCH) $(BENCHFLAGS)

pgo: ## refresh the profile that guides the compiler [BUNDLE=folder]
	$(BENCH) -mb 500 -runs 10 -profile $(PGO) $(BENCHFLAGS)

screenshot: build ## redraw docs/screenshot.svg
	go run ./cmd/internal/screenshot -rows 42 'slow disk' 'f severity>=warning Enter i' is:noise 'Z v t 09:41:16 Enter' 'leaderelection lost'

clean: ## remove what was built
	rm -rf bin dist

help: ## list these tasks
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "%-11s %s\n", $$1, $$2 }' Makefile
