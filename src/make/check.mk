# Tests and linters. Each tests/AREA/test_NAME.c is one program; `make check ONLY=lda` runs those
# whose path holds "lda", and `make lint ONLY=src/model` narrows the linters in the same way.

only = $(if $(ONLY),$(foreach path,$(1),$(if $(findstring $(ONLY),$(path)),$(path))),$(1))

TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(call only,$(sort $(wildcard tests/*/test_*.c))))
TEST_SUPPORT := $(BUILD)/obj/support.a
C_FILES := $(call only,$(sort $(shell find src include tests docs -name '*.[ch]' 2>/dev/null)))

.PHONY: check sanitize sanitize-threads monkey lint format

check: $(TEST_PROGRAMS) $(PROGRAM) ## run the tests; installs nothing
	@TOPICSCOPE=$(abspath $(PROGRAM)) sh tests/run.sh $(TEST_PROGRAMS)

sanitize: ## run the tests under AddressSanitizer and UndefinedBehaviorSanitizer
	@$(MAKE) check BUILD=$(BUILD)/sanitize KERNEL_FLAGS=-Wno-psabi \
		CFLAGS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'

sanitize-threads: ## run the tests under ThreadSanitizer
	@$(MAKE) check BUILD=$(BUILD)/threads KERNEL_FLAGS=-Wno-psabi CFLAGS='-O1 -g -fsanitize=thread'

monkey: export MONKEY_EVENTS ?= 100000
monkey: ## send MONKEY_EVENTS random events to the explorer under each sanitizer
	@$(MAKE) sanitize ONLY=tests/ui/test_monkey
	@$(MAKE) sanitize-threads ONLY=tests/ui/test_monkey

lint: $(patsubst %,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES))) ## run clang-tidy and clang-format
	@clang-format --dry-run --Werror $(C_FILES)

format: ## reformat the C code
	@clang-format -i $(C_FILES)

$(BUILD)/tidy/%.c.ok: %.c .clang-tidy $(BUILD)/obj/%.o
	@mkdir -p $(@D) && echo "  tidy $<"
	@clang-tidy --quiet $< -- $(COMPILE_FLAGS) -Wno-psabi -Itests >$@ 2>&1 || { cat $@; exit 1; }

$(BUILD)/obj/tests/%.o: COMPILE_FLAGS += -Itests
$(TEST_SUPPORT): $(call objects,$(call sources,tests/support))

# The linker sends our calls of these to tests/support/shortage.c, which can make them fail.
SCARCE := malloc calloc realloc reallocarray strdup strndup vasprintf open_memstream \
	pthread_create
$(BUILD)/tests/faults/%: private WRAPS := $(addprefix -Xlinker --wrap=,$(SCARCE))

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(TEST_SUPPORT) $(APP_ARCHIVE) $(LIBRARY)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $(WRAPS) $^ $(APP_LIBS) $(call pkg,--libs $(TEST_PACKAGES)) -lutil -o $@
