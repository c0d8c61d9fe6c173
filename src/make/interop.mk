# Checks against other tools: every tests/interop/test_*.py, or those that ONLY selects. Each
# tests/interop/*.c is built as a program in $INTEROP_TOOLS, for figures that no command prints.

INTEROP_VENV ?= $(BUILD)/interop-venv
INTEROP_MALLET ?= $(BUILD)/interop-mallet
INTEROP_TOOLS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/interop/*.c))

.PHONY: check-interop

check-interop: $(PROGRAM) $(INTEROP_TOOLS) $(INTEROP_VENV)/installed $(INTEROP_MALLET)/bin/mallet ## install other tools under build/, and check results against theirs
	@TOPICSCOPE=$(abspath $(PROGRAM)) INTEROP_TOOLS=$(abspath $(BUILD)/tests/interop) \
		INTEROP_MALLET=$(abspath $(INTEROP_MALLET)) \
		$(INTEROP_VENV)/bin/python -B -m pytest -q -p no:cacheprovider \
		$(call only,$(sort $(wildcard tests/interop/test_*.py)))

$(INTEROP_VENV)/installed: tests/interop/requirements.txt
	@echo "Installing the packages in $< into $(INTEROP_VENV)"
	@python3 -m venv $(INTEROP_VENV)
	@$(INTEROP_VENV)/bin/python -m pip install --quiet --requirement $<
	@touch $@

$(INTEROP_MALLET)/bin/mallet:
	@command -v micromamba >/dev/null || { echo "Install micromamba, which fetches MALLET." >&2; exit 1; }
	@echo "Installing MALLET and Java from conda-forge into $(INTEROP_MALLET)"
	@micromamba create --yes --quiet --prefix $(abspath $(INTEROP_MALLET)) \
		--override-channels --channel conda-forge mallet
