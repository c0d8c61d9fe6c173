# Benchmarks. CORPUS is any path that topicscope reads (default: a generated corpus), and BENCH
# holds further arguments of the script, such as BENCH='--only lda --repeats 1'.

BENCH_VENV ?= $(BUILD)/bench-venv
EXPLORER_BENCH := $(BUILD)/tests/bench/explorer
BENCH_PEERS := tomotopy bigartm10 enstop scikit-learn gensim

.PHONY: bench bench-width bench-explorer

bench: $(PROGRAM) $(BENCH_VENV)/installed ## install the peers under build/, and time them beside topicscope
	@$(MAKE) $(INTEROP_MALLET)/bin/mallet || echo "Going on without MALLET."
	@TOPICSCOPE=$(abspath $(PROGRAM)) MALLET_HOME=$(abspath $(INTEROP_MALLET)) \
		$(BENCH_VENV)/bin/python -B tests/bench/bench.py $(CORPUS) $(BENCH)

$(BENCH_VENV)/installed:
	@echo "Installing $(BENCH_PEERS) into $(BENCH_VENV)"
	@sh src/make/packages.sh python3-venv time
	@python3 -m venv $(BENCH_VENV)
	@$(BENCH_VENV)/bin/python -m pip install --quiet numpy scipy six
	@for peer in $(BENCH_PEERS); do \
		$(BENCH_VENV)/bin/python -m pip install --quiet $$peer || echo "Going on without $$peer."; \
	done
	@touch $@

bench-width: $(PROGRAM) $(EXPLORER_BENCH) $(BENCH_VENV)/installed ## time every command, reader, export and screen on corpora of many shapes
	@TOPICSCOPE=$(abspath $(PROGRAM)) EXPLORER_BENCH=$(abspath $(EXPLORER_BENCH)) \
		$(BENCH_VENV)/bin/python -B tests/bench/width.py $(CORPUS) $(BENCH)

bench-explorer: $(PROGRAM) $(EXPLORER_BENCH) ## time the explorer's frames and keys on CORPUS
	@TOPICSCOPE=$(abspath $(PROGRAM)) $(EXPLORER_BENCH) \
		$(abspath $(or $(CORPUS),sample-corpora/english.csv)) $(or $(BENCH),100 '\w+ing\b')
