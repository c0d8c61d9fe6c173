# The README's animation, captured from the running program.

.PHONY: demo

demo: $(PROGRAM) ## record docs/demo.gif again
	@sh src/make/packages.sh xterm xvfb xauth xdotool imagemagick fonts-dejavu-core
	@LANG=C.UTF-8 xvfb-run -a -s '-screen 0 1600x1000x24' sh src/make/demo.sh $(PROGRAM) docs/demo.gif
