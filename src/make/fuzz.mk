# Each tests/fuzz/fuzz_NAME.c is a libFuzzer target, seeded from tests/fuzz/seeds/NAME/.
# `make fuzz ONLY=csv FUZZ_SECONDS=300` runs one for longer. What a target has learnt, and any
# input that broke it, stays in build/fuzz/found/NAME/.

FUZZ_SECONDS ?= 30
FUZZ_CC ?= clang
FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(call only,$(sort $(wildcard tests/fuzz/fuzz_*.c))))

.PHONY: fuzz fuzz-targets

fuzz: ## run each fuzz target for FUZZ_SECONDS under ASan and UBSan
	@sh src/make/packages.sh build test clang libclang-rt-dev
	@$(MAKE) fuzz-targets BUILD=$(BUILD)/fuzz CC='$(FUZZ_CC)' \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'

fuzz-targets: $(addprefix fuzz-run-,$(FUZZ_NAMES))

# Archives may expand to 300 MB and counts to a gigabyte before they are refused.
fuzz-run-%: $(BUILD)/fuzz_% FORCE
	@mkdir -p $(BUILD)/found/$*/inputs
	@$< -max_total_time=$(FUZZ_SECONDS) -timeout=25 -rss_limit_mb=4096 \
		-artifact_prefix=$(BUILD)/found/$*/ $(BUILD)/found/$*/inputs $(wildcard tests/fuzz/seeds/$*) \
		>$(BUILD)/found/$*/log 2>&1 || { tail -n 60 $(BUILD)/found/$*/log; exit 1; }
	@echo "  fuzz $*: $$(tail -n 1 $(BUILD)/found/$*/log)"

$(BUILD)/fuzz_%: $(BUILD)/obj/tests/fuzz/fuzz_%.o $(TEST_SUPPORT) $(APP_ARCHIVE) $(LIBRARY)
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $^ $(APP_LIBS) \
		$(call pkg,--libs $(TEST_PACKAGES)) -lutil -o $@
