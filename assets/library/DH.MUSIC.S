* DH.MUSIC: tunes on the Mockingboard. PUT it anywhere in main
* memory below $C000.
*
* DH_MUSIC       Starts the tune at DH_DATA, in place of any other,
*                and allows interrupts, which play it from then on.
*                With no card it only sets the carry.
* DH_MUSIC_STOP  Stops the tune, if there is one.
*   Destroy      A, X, Y
*
* DH_PLAYING is 0 when no tune is playing.
*
* A tune starts with the cycles in a tick (two bytes), its number
* of voices, and how far from its start each voice is (two bytes
* each). A voice is a row of the orders that are listed below.

          PUT  DH.MUSIC.CARD

DH_IRQ_VECTOR = $3FE        ;The ROM selects main memory, then goes here

DH_PLAYING DB  0            ;How many voices have not ended
DH_VOICES  DS  1
DH_OLD_IRQ DS  2

* By voice.

DH_NOW_LO   DS 6            ;Its next order
DH_NOW_HI   DS 6
DH_FIRST_LO DS 6            ;Its first
DH_FIRST_HI DS 6
DH_MARK_LO  DS 6            ;The first of those being repeated
DH_MARK_HI  DS 6
DH_TURNS    DS 6            ;How often they are still to be played
DH_LENGTH   DS 6            ;Of a note, in ticks
DH_TICKS    DS 6            ;Until the next order; 0 after the last
DH_LEVEL    DS 6            ;The volume, times 16
DH_TONE_LO  DS 6            ;The tone's period
DH_TONE_HI  DS 6
DH_PEAK     DS 6            ;The level at the start of a note,
DH_FADE     DS 6            ;what a tick takes from it,
DH_FLOOR    DS 6            ;and where that stops
DH_SLIDE    DS 6            ;What a tick adds to the period
DH_MUTED    DS 6            ;Its bits of the mixer

DH_MUSIC  JSR  DH_MUSIC_STOP
          JSR  DH_FIND_CARD
          BCC  :FOUND
          RTS
:FOUND    SEI
          JSR  DH_RESET_CHIPS
          LDY  #2
          LDA  (DH_DATA),Y
          STA  DH_VOICES
          STA  DH_PLAYING
          CMP  #4           ;Three voices or fewer use both chips
          ROR  DH_STEREO

          LDX  #0
:VOICE    INY
          LDA  (DH_DATA),Y
          CLC
          ADC  DH_DATA
          STA  DH_FIRST_LO,X
          STA  DH_NOW_LO,X
          INY
          LDA  (DH_DATA),Y
          ADC  DH_DATA+1
          STA  DH_FIRST_HI,X
          STA  DH_NOW_HI,X
          LDA  #1
          STA  DH_TICKS,X
          INX
          CPX  DH_VOICES
          BCC  :VOICE

          LDX  #1
:VECTOR   LDA  DH_IRQ_VECTOR,X
          STA  DH_OLD_IRQ,X
          LDA  :HANDLER,X
          STA  DH_IRQ_VECTOR,X
          DEX
          BPL  :VECTOR
          LDY  #1
          LDA  (DH_DATA),Y
          TAX
          LDA  (DH_DATA)
          JSR  DH_START_TIMER
          CLI
          CLC
          RTS

:HANDLER  DA   DH_INTERRUPT

DH_MUSIC_STOP
          PHP
          SEI
          LDA  DH_PLAYING
          BEQ  :DONE
          JSR  DH_END_TUNE
:DONE     PLP
          RTS

DH_END_TUNE
          STZ  DH_PLAYING
          LDA  DH_OLD_IRQ
          STA  DH_IRQ_VECTOR
          LDA  DH_OLD_IRQ+1
          STA  DH_IRQ_VECTOR+1
          JSR  DH_STOP_TIMER
          JMP  DH_RESET_CHIPS

* The ROM has saved the registers, and restores them after RTI.

DH_INTERRUPT
          JSR  DH_TIMER_DUE
          BNE  :OURS
          JMP  (DH_OLD_IRQ)
:OURS     LDX  DH_VOICES
          DEX
:VOICE    JSR  DH_TICK
          DEX
          BPL  :VOICE
          LDA  DH_PLAYING
          BNE  :DONE
          JSR  DH_END_TUNE
:DONE     RTI

* From here on, X is the voice.

DH_TICK   LDA  DH_TICKS,X
          BEQ  :DONE
          DEC  DH_TICKS,X
          BEQ  DH_ORDER
          LDA  DH_LEVEL,X
          CMP  DH_FLOOR,X
          BEQ  :DONE
          BCC  :DONE        ;A rest
          SBC  DH_FADE,X
          BCC  :FLOOR
          CMP  DH_FLOOR,X
          BCS  :FADED
:FLOOR    LDA  DH_FLOOR,X
:FADED    JSR  DH_SET_LEVEL
          LDA  DH_SLIDE,X
          BEQ  :DONE
          CLC
          ADC  DH_TONE_LO,X
          STA  DH_TONE_LO,X
          BCC  :SLID
          INC  DH_TONE_HI,X
:SLID     JMP  DH_SET_TONE
:DONE     RTS

* Carries out orders up to the next one that takes time. One below
* 16 is a note: the high byte of its period, with the low byte next.

DH_ORDER  JSR  DH_FETCH
          CMP  #16
          BCC  :NOTE
          ASL
          TAY
          LDA  :ORDERS-31,Y
          STA  :JUMP+2
          LDA  :ORDERS-32,Y
          STA  :JUMP+1
:JUMP     JMP  :REST

:ORDERS   DA   :REST        ;16
          DA   :HOLD        ;17: lets the note go on
          DA   :LENGTH      ;18 ticks
          DA   :SOUND       ;19 peak fade floor slide muted noise
          DA   :MARK        ;20 turns
          DA   :REPEAT      ;21: back to the mark
          DA   :AGAIN       ;22: back to the start
          DA   :END         ;23

:NOTE     STA  DH_TONE_HI,X
          JSR  DH_FETCH
          STA  DH_TONE_LO,X
          JSR  DH_SET_TONE
          LDA  DH_PEAK,X
          BRA  :START
:REST     LDA  #0
:START    JSR  DH_SET_LEVEL
:HOLD     LDA  DH_LENGTH,X
          STA  DH_TICKS,X
          RTS

:LENGTH   JSR  DH_FETCH
          STA  DH_LENGTH,X
          BRA  DH_ORDER

:SOUND    JSR  DH_NEW_SOUND
          BRA  DH_ORDER

:MARK     JSR  DH_FETCH
          STA  DH_TURNS,X
          LDA  DH_NOW_LO,X
          STA  DH_MARK_LO,X
          LDA  DH_NOW_HI,X
          STA  DH_MARK_HI,X
:NEXT     JMP  DH_ORDER

:REPEAT   DEC  DH_TURNS,X
          BEQ  :NEXT
          LDA  DH_MARK_LO,X
          LDY  DH_MARK_HI,X
          BRA  :GO

:AGAIN    LDA  DH_FIRST_LO,X
          LDY  DH_FIRST_HI,X
:GO       STA  DH_NOW_LO,X
          TYA
          STA  DH_NOW_HI,X
          BRA  :NEXT

:END      DEC  DH_PLAYING
          LDA  #0

DH_SET_LEVEL
          STA  DH_LEVEL,X
          LUP  4
          LSR
          --^
          LDY  DH_VOLUME_REGISTER,X
          JMP  DH_TO_CHIP

DH_SET_TONE
          LDA  DH_TONE_LO,X
          LDY  DH_TONE_REGISTER,X
          JSR  DH_TO_CHIP
          LDA  DH_TONE_HI,X
          LDY  DH_TONE_REGISTER,X
          INY
          JMP  DH_TO_CHIP

* The three voices of a chip share its mixer and its noise.

DH_NEW_SOUND
          JSR  DH_FETCH
          STA  DH_PEAK,X
          JSR  DH_FETCH
          STA  DH_FADE,X
          JSR  DH_FETCH
          STA  DH_FLOOR,X
          JSR  DH_FETCH
          STA  DH_SLIDE,X
          JSR  DH_FETCH
          STA  DH_MUTED,X
          LDY  :TRIO,X
          LDA  DH_MUTED,Y
          AND  #%001001
          STA  :MIXER
          LDA  DH_MUTED+1,Y
          AND  #%010010
          TSB  :MIXER
          LDA  DH_MUTED+2,Y
          AND  #%100100
          ORA  :MIXER
          LDY  #DH_MIXER_REGISTER
          JSR  DH_TO_CHIP
          JSR  DH_FETCH
          TAY
          BEQ  :DONE
          LDY  #DH_NOISE_REGISTER
          JMP  DH_TO_CHIP
:DONE     RTS

:TRIO     DB   0,0,0,3,3,3  ;The first voice of the same chip
:MIXER    DS   1

* Gives the voice's next byte. It uses no zero page, since all of
* that belongs to the program that was interrupted.

DH_FETCH  LDA  DH_NOW_LO,X
          STA  :READ+1
          LDA  DH_NOW_HI,X
          STA  :READ+2
          INC  DH_NOW_LO,X
          BNE  :READ
          INC  DH_NOW_HI,X
:READ     LDA  $FFFF
          RTS
