* DH.MUSIC.CARD: the Mockingboard itself. DH.MUSIC brings this in.
*
* The card has two AY-3-8910 sound chips of three voices each.
* Each is reached through a 6522, at $Cn00 or $Cn80 in slot n:
* port A carries a byte, and port B says what it is for. The first
* 6522's timer gives the interrupts. The registers are those of
* the two chips' data sheets.

DH_CARD      = $C400        ;DH_FIND_CARD patches in the slot

DH_PORT_B    = $00
DH_PORT_A    = $01
DH_OUTPUTS_B = $02          ;Which of a port's pins are outputs
DH_OUTPUTS_A = $03
DH_TIMER_LO  = $04
DH_TIMER_HI  = $05
DH_TIMER_USE = $0B
DH_IRQ_FLAGS = $0D
DH_IRQ_MASK  = $0E
DH_TIMER_BIT = %01000000    ;In each of those three

* What port B tells a sound chip.

DH_AY_RESET  = 0
DH_AY_IDLE   = 4
DH_AY_WRITE  = 6
DH_AY_SELECT = 7

DH_NOISE_REGISTER = 6
DH_MIXER_REGISTER = 7

* By voice.

DH_TONE_REGISTER   DB 0,2,4,0,2,4
DH_VOLUME_REGISTER DB 8,9,10,8,9,10
DH_CHIP            DB $00,$00,$00,$80,$80,$80

DH_STEREO DS   1            ;Bit 7: each chip has its own voices

* Looks for a timer that counts down once a cycle, and patches its
* slot into the code below. Sets the carry if there is none.

DH_FIND_CARD
          PHP
          SEI
          LDX  #:SLOTS_END-:SLOTS-1
:SLOT     LDA  :SLOTS,X
          STA  :FIRST+2
          STA  :SECOND+2
          LDY  #3           ;An empty slot can look right once
:FIRST    LDA  DH_CARD+DH_TIMER_LO
          SEC
:SECOND   SBC  DH_CARD+DH_TIMER_LO
          CMP  #6           ;The cycles between those two reads
          BNE  :OTHER
          DEY
          BNE  :FIRST

          LDA  :SLOTS,X
          STA  DH_TO_6522+2
          STA  DH_TIMER_DUE+2
]N        =    0
          LUP  6
          STA  ]N+DH_SEND+2
]N        =    ]N+5
          --^
          PLP
          CLC
          RTS

:OTHER    DEX
          BPL  :SLOT
          PLP
          SEC
          RTS

:SLOTS    HEX  C1C2C6C7C5C4 ;From the last, which is the usual one
:SLOTS_END

* Stores A in register Y of the first 6522, or $80+Y of the second.

DH_TO_6522
          STA  DH_CARD,Y
          RTS

DH_SET_6522 MAC             ;register;value
          LDY  #]1
          LDA  #]2
          JSR  DH_TO_6522
          <<<

* Starts an interrupt every X*256+A+2 cycles.

DH_START_TIMER
          LDY  #DH_TIMER_LO
          JSR  DH_TO_6522
          TXA
          LDY  #DH_TIMER_HI
          JSR  DH_TO_6522
          DH_SET_6522 DH_TIMER_USE;DH_TIMER_BIT
          DH_SET_6522 DH_IRQ_MASK;DH_TIMER_BIT+$80
          RTS

DH_STOP_TIMER
          DH_SET_6522 DH_IRQ_MASK;DH_TIMER_BIT
          RTS

* Clears the Z flag if the timer has run out, and ends its interrupt.

DH_TIMER_DUE
          LDA  DH_CARD+DH_IRQ_FLAGS
          LDY  #DH_IRQ_FLAGS
          AND  #DH_TIMER_BIT
          BRA  DH_TO_6522

* Silences both sound chips.

DH_RESET_CHIPS
]CHIP     =    $00
          LUP  2
          DH_SET_6522 ]CHIP+DH_OUTPUTS_A;$FF
          DH_SET_6522 ]CHIP+DH_OUTPUTS_B;%111
          DH_SET_6522 ]CHIP+DH_PORT_B;DH_AY_RESET
          DH_SET_6522 ]CHIP+DH_PORT_B;DH_AY_IDLE
]CHIP     =    $80
          --^
          RTS

* Stores A in register Y of voice X's sound chip. Keeps X.

DH_TO_CHIP
          STY  DH_REGISTER+1
          STA  DH_VALUE+1
          LDY  DH_CHIP,X
          BIT  DH_STEREO
          BMI  DH_REGISTER
          JSR  DH_REGISTER
          LDY  #$80

* Each of the six stores is five bytes after the one before.

DH_REGISTER
          LDA  #0
DH_SEND   STA  DH_CARD+DH_PORT_A,Y
          LDA  #DH_AY_SELECT
          STA  DH_CARD+DH_PORT_B,Y
          LDA  #DH_AY_IDLE
          STA  DH_CARD+DH_PORT_B,Y
DH_VALUE  LDA  #0
          STA  DH_CARD+DH_PORT_A,Y
          LDA  #DH_AY_WRITE
          STA  DH_CARD+DH_PORT_B,Y
          LDA  #DH_AY_IDLE
          STA  DH_CARD+DH_PORT_B,Y
          RTS
