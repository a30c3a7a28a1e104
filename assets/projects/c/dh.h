/* The graphics library, for cc65. Each macro is the routine of the same name in the manual, and needs its module to be
 * PUT in KIT.S. One that uses DH_GIVE_CARRY gives 1 if the routine sets the carry.
 *
 * The arguments go straight into the library's variables, so do not nest one call in another's arguments, unless
 * it is for a random number or the keyboard. */

#ifndef DH_H
#define DH_H

#include "kit.h"

/* A label's byte or word, such as DH_BYTE_AT(DH_PACE) = 2. */
#define DH_BYTE_AT(label) (*(unsigned char *)(label))
#define DH_WORD_AT(label) (*(unsigned *)(label))

/* Calling a routine: with nothing, with A, or with X and Y, which go by way of the library's scratch bytes. */
#define DH_CALL(routine) __asm__ volatile("jsr %w", routine)
#define DH_CALL_A(routine, a) (__AX__ = (a), DH_CALL(routine))
#define DH_CALL_XY(routine, x, y, a) \
    (DH_BYTE_AT(DH_WORK) = (x), DH_BYTE_AT(DH_WORK + 1) = (y), __AX__ = (a), \
     __asm__ volatile("ldx %w", DH_WORK), __asm__ volatile("ldy %w", DH_WORK + 1), DH_CALL(routine))

/* What a call gave back. */
#define DH_GIVE_A(call) (call, __asm__ volatile("ldx #0"), (unsigned char)__AX__)
#define DH_GIVE_CARRY(call) DH_GIVE_A((call, __asm__ volatile("lda #0"), __asm__ volatile("rol a")))
#define DH_GIVE_XY(call, x, y) \
    (call, __asm__ volatile("sta %w", DH_WORK), __asm__ volatile("stx %w", DH_WORK + 1), \
     __asm__ volatile("sty %w", DH_WORK + 2), (x) = DH_BYTE_AT(DH_WORK + 1), (y) = DH_BYTE_AT(DH_WORK + 2), \
     DH_BYTE_AT(DH_WORK))

#define DH_FROM(x, y) (DH_BYTE_AT(DH_X0) = (x), DH_BYTE_AT(DH_Y0) = (y))
#define DH_TO(x, y) (DH_BYTE_AT(DH_X1) = (x), DH_BYTE_AT(DH_Y1) = (y))
#define DH_WITH(data) (DH_WORD_AT(DH_DATA) = (unsigned)(data))
#define DH_INTO(buffer) (DH_WORD_AT(DH_BUFFER) = (unsigned)(buffer))

/* Drawing */
#define dh_init() DH_CALL(DH_INIT)
#define dh_colour(colour) DH_CALL_A(DH_COLOUR, colour)
#define dh_plot(x, y) DH_CALL_XY(DH_PLOT, x, y, 0)
#define dh_read(x, y) DH_GIVE_A(DH_CALL_XY(DH_READ, x, y, 0))
#define dh_line(x0, y0, x1, y1) (DH_FROM(x0, y0), DH_TO(x1, y1), DH_CALL(DH_LINE))
#define dh_rect(x0, y0, x1, y1) (DH_FROM(x0, y0), DH_TO(x1, y1), DH_CALL(DH_RECT))
#define dh_clear() DH_CALL(DH_CLEAR)
#define dh_circle(x, y, radius) (DH_FROM(x, y), DH_CALL_A(DH_CIRCLE, radius))
#define dh_triangle(x0, y0, x1, y1, x2, y2) \
    (DH_FROM(x0, y0), DH_TO(x1, y1), DH_BYTE_AT(DH_X2) = (x2), DH_BYTE_AT(DH_Y2) = (y2), DH_CALL(DH_TRIANGLE))
#define dh_polygon(corners, count) (DH_WITH(corners), DH_CALL_A(DH_POLYGON, count))
#define dh_flood(x, y) (DH_FROM(x, y), DH_GIVE_CARRY(DH_CALL(DH_FLOOD)))
#define dh_scroll_up(top, bottom, distance) (DH_FROM(0, top), DH_TO(0, bottom), DH_CALL_A(DH_SCROLL_UP, distance))
#define dh_scroll_down(top, bottom, distance) \
    (DH_FROM(0, top), DH_TO(0, bottom), DH_CALL_A(DH_SCROLL_DOWN, distance))
#define dh_scroll_left(top, bottom, distance) \
    (DH_FROM(0, top), DH_TO(0, bottom), DH_CALL_A(DH_SCROLL_LEFT, distance))
#define dh_scroll_right(top, bottom, distance) \
    (DH_FROM(0, top), DH_TO(0, bottom), DH_CALL_A(DH_SCROLL_RIGHT, distance))
#define dh_hide() DH_CALL(DH_HIDE)
#define dh_show() DH_CALL(DH_SHOW)
#define dh_flip() DH_CALL(DH_FLIP)
#define dh_swap() DH_CALL(DH_SWAP)
#define dh_vbl() DH_CALL(DH_VBL)

/* Text */
#define dh_char(x, y, code) (DH_FROM(x, y), DH_CALL_A(DH_CHAR, code))
#define dh_text(x, y, text) (DH_FROM(x, y), DH_WITH(text), DH_CALL(DH_TEXT))
#define dh_set_font(font) (DH_WITH(font), DH_CALL(DH_SET_FONT))
#define dh_number(x, y, number, digits) \
    (DH_FROM(x, y), DH_BYTE_AT(DH_WORK) = (digits), __AX__ = (number), __asm__ volatile("ldy %w", DH_WORK), \
     DH_CALL(DH_NUMBER))

/* Sprites, tiles and maps */
#define dh_sprite(x, y, sprite) (DH_FROM(x, y), DH_WITH(sprite), DH_CALL(DH_SPRITE))
#define dh_place(x, y, sprite) (DH_FROM(x, y), DH_WITH(sprite), DH_CALL(DH_PLACE))
#define dh_frame(sprite, count) (DH_WITH(sprite), DH_CALL_A(DH_FRAME, count), DH_WORD_AT(DH_DATA))
#define dh_collide(x0, y0, one, x1, y1, other) \
    (DH_FROM(x0, y0), DH_TO(x1, y1), DH_WITH(one), DH_INTO(other), DH_GIVE_CARRY(DH_CALL(DH_COLLIDE)))
#define dh_backdrop() DH_CALL(DH_BACKDROP)
#define dh_backdrop_rect(x0, y0, x1, y1) (DH_FROM(x0, y0), DH_TO(x1, y1), DH_CALL(DH_BACKDROP_RECT))
#define dh_mark(x0, y0, x1, y1) (DH_FROM(x0, y0), DH_TO(x1, y1), DH_CALL(DH_MARK))
#define dh_erase() DH_CALL(DH_ERASE)
#define dh_present() DH_CALL(DH_PRESENT)
#define dh_watch() DH_GIVE_CARRY(DH_CALL(DH_WATCH))
#define dh_set_tiles(tiles) (DH_WITH(tiles), DH_CALL(DH_SET_TILES))
#define dh_tile(x, y, tile) (DH_FROM(x, y), DH_CALL_A(DH_TILE, tile))
#define dh_map(x, y, map, column, row) (DH_FROM(x, y), DH_WITH(map), DH_TO(column, row), DH_CALL(DH_MAP))
#define dh_map_read(map, column, row) (DH_WITH(map), DH_GIVE_A(DH_CALL_XY(DH_MAP_READ, column, row, 0)))
#define dh_map_write(map, column, row, tile) (DH_WITH(map), DH_CALL_XY(DH_MAP_WRITE, column, row, tile))

/* Input. dh_joystick and dh_mouse set the variables x and y. */
#define dh_random() DH_GIVE_A(DH_CALL(DH_RANDOM))
#define dh_random_below(limit) DH_GIVE_A(DH_CALL_A(DH_RANDOM_BELOW, limit))
#define dh_key() DH_GIVE_A(DH_CALL(DH_KEY))
#define dh_controls() DH_GIVE_A(DH_CALL(DH_CONTROLS))
#define dh_find_stick() DH_CALL(DH_FIND_STICK)
#define dh_joystick(x, y) DH_GIVE_XY(DH_CALL(DH_JOYSTICK), x, y)
#define dh_mouse_start() DH_GIVE_CARRY(DH_CALL(DH_MOUSE_START))
#define dh_mouse(x, y) DH_GIVE_XY(DH_CALL(DH_MOUSE), x, y)

/* Sound and packed data */
#define dh_sound(effect) (DH_WITH(effect), DH_CALL(DH_SOUND))
#define dh_sound_step() DH_CALL(DH_SOUND_STEP)
#define dh_sound_vbl() DH_CALL(DH_SOUND_VBL)
#define dh_sound_finish() DH_CALL(DH_SOUND_FINISH)
#define dh_music(tune) (DH_WITH(tune), DH_CALL(DH_MUSIC))
#define dh_music_stop() DH_CALL(DH_MUSIC_STOP)
#define dh_picture(packed, banks) (DH_WITH(packed), DH_CALL_A(DH_PICTURE, banks))
#define dh_unpack(packed, buffer, banks) (DH_WITH(packed), DH_INTO(buffer), DH_CALL_A(DH_UNPACK, banks))

#endif
