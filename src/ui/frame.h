/* One whole frame: the header, the view, the sentence row, the key hints and any overlays. */
#ifndef TS_UI_FRAME_H
#define TS_UI_FRAME_H

#include "ui/app.h"

void draw_frame(struct app *app, struct rect screen);

#endif
