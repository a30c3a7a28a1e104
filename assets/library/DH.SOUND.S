* DH.SOUND: sound effects on the speaker. PUT it anywhere.
*
* The speaker sounds only while the CPU clicks it, so an effect is
* played a step at a time, one step for each picture of the game.
*
* DH_SOUND         Starts the effect at DH_DATA, in place of any
*                  other. It makes no sound yet. Keeps X and Y.
* DH_SOUND_STEP    Plays the next step, for under 3,000 cycles.
* DH_SOUND_VBL     Waits as DH_VBL does, and plays the next step
*                  for all of that time.
* DH_SOUND_FINISH  Plays the rest, a frame for each step.
*   Destroy        A, X, Y
*
* An effect has a byte for each step, and then a zero. 1 to 127 is
* a tone, from high to low: N is about 51,000/(N+5) Hz. Add
* DH_NOISE for a hiss or a rumble. DH_NOISE alone is silence.

DH_NOISE   =   $80

DH_SPEAKER =   $C030
DH_DRAWING =   $C019        ;Bit 7: the beam is drawing

DH_BLIP   DB   40,40,0
DH_SHOT   DB   12,18,26,36,48,62,0
DH_JUMP   DB   110,92,78,66,56,48,42,0
DH_COIN   DB   47,47,34,34,34,34,34,0
DH_HIT    DB   DH_NOISE+10,90,DH_NOISE+30,120,0
DH_BLAST  DB   DH_NOISE+6,DH_NOISE+10,DH_NOISE+16,DH_NOISE+24
          DB   DH_NOISE+32,DH_NOISE+42,DH_NOISE+54,DH_NOISE+68
          DB   DH_NOISE+84,DH_NOISE+102,DH_NOISE+122
DH_SILENCE DB  0

DH_PITCH  DS   1            ;The step being played
DH_HISS   DB   1            ;A shift register, for noise

DH_SOUND  LDA  DH_DATA
          STA  DH_NEXT_STEP+1
          LDA  DH_DATA+1
          STA  DH_NEXT_STEP+2
          RTS

* Gives the next step in A and DH_PITCH, or 0 after the last.

DH_NEXT_STEP
          LDA  DH_SILENCE   ;DH_SOUND patches this
          STA  DH_PITCH
          BEQ  :DONE
          INC  DH_NEXT_STEP+1
          BNE  :DONE
          INC  DH_NEXT_STEP+2
:DONE     RTS

DH_SOUND_STEP
          JSR  DH_NEXT_STEP
          AND  #DH_NOISE!$FF
          BEQ  :DONE
          CLC
          ADC  #6
          STA  :COST
          LDY  #255         ;The time left, in tens of cycles
:MORE     JSR  DH_HALF_WAVE
          TYA
          SEC
          SBC  :COST
          TAY
          CMP  :COST
          BCS  :MORE
          BIT  DH_SPEAKER   ;End the last half wave
:DONE     RTS

:COST     DS   1            ;Of half a wave

DH_SOUND_FINISH
          JSR  DH_SOUND_VBL
          LDA  DH_PITCH
          BNE  DH_SOUND_FINISH
          RTS

DH_SOUND_VBL
          JSR  DH_NEXT_STEP
:BLANK    JSR  :PLAY
          BIT  DH_DRAWING
          BPL  :BLANK
:DRAWING  JSR  :PLAY
          BIT  DH_DRAWING
          BMI  :DRAWING
          RTS

:PLAY     LDA  DH_PITCH
          AND  #DH_NOISE!$FF
          BNE  DH_HALF_WAVE
          RTS

* Clicks, and waits ten cycles for each unit of the pitch. Noise
* leaves out half the clicks, at random.

DH_HALF_WAVE
          LDA  DH_PITCH
          BPL  :CLICK
          LDA  DH_HISS
          LSR
          BCC  :SHIFTED
          EOR  #%10111000   ;These taps give all 255 states
:SHIFTED  STA  DH_HISS
          BCC  :WAIT
:CLICK    BIT  DH_SPEAKER
:WAIT     LDA  DH_PITCH
          AND  #DH_NOISE!$FF
          TAX
:TEN      NOP
          BIT  0
          DEX
          BNE  :TEN
          RTS
