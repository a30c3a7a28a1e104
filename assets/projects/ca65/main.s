; An apple that the arrow keys move, drawn by the graphics library.

        .include "kit.inc"

        .macro  set_word place, value
        lda     #<(value)
        sta     place
        lda     #>(value)
        sta     place+1
        .endmacro

        .zeropage
column: .res    1

        .segment "KIT"
        .incbin "kit.bin"

        .segment "STARTUP"
        jsr     DH_INIT
        jsr     DH_HIDE
        lda     #12             ; medium blue
        jsr     DH_COLOUR
        jsr     DH_CLEAR
        lda     #15             ; white
        jsr     DH_COLOUR
        lda     #36
        sta     DH_X0
        sta     DH_Y0
        set_word DH_DATA, greeting
        jsr     DH_TEXT
        jsr     DH_BACKDROP
        lda     #66
        sta     column

frame:  jsr     DH_CONTROLS
        jsr     steer
        lda     column
        sta     DH_X0
        lda     #90
        sta     DH_Y0
        set_word DH_DATA, APPLE
        jsr     DH_PLACE
        jsr     DH_PRESENT
        bra     frame

        .code

; Moves the apple as the controls in A say.
steer:  bit     #DH_GO_LEFT
        beq     @right
        dec     column
@right: bit     #DH_GO_RIGHT
        beq     @done
        inc     column
@done:  rts

        .rodata
greeting:
        .asciiz "HELLO FROM CA65"
