/* An apple that the arrow keys move, drawn by the graphics library. */

#include "dh.h"

unsigned char column = 66;

void steer(unsigned char controls) {
    if (controls & DH_GO_LEFT)
        --column;
    if (controls & DH_GO_RIGHT)
        ++column;
}

void main(void) {
    unsigned char x;

    dh_init();
    dh_hide();
    dh_colour(12); /* medium blue */
    dh_clear();
    dh_colour(6); /* green */
    for (x = 0; x < 140; ++x)
        dh_line(x, 191, x, 180 - dh_random_below(12));
    dh_colour(15); /* white */
    dh_text(44, 36, "HELLO FROM C");
    dh_backdrop();

    for (;;) {
        steer(dh_controls());
        dh_place(column, 90, APPLE);
        dh_present();
    }
}
