* Names for the memory and the soft switches that the firmware uses.
* A name such as BAS or A1 is two bytes, the low one first.

* Zero page

SLOTPTR       =     $00           ; $Cn00 while looking for a disk
WNDLFT        =     $20           ; the text window: left column,
WNDWDTH       =     $21           ; width,
WNDTOP        =     $22           ; top row,
WNDBTM        =     $23           ; and the row below its last
CH            =     $24           ; cursor column, within the window
CV            =     $25           ; cursor row, from the top of the screen
GBAS          =     $26           ; address of a graphics row
BAS           =     $28           ; address of the cursor's row in the window
BAS2          =     $2A           ; a second text row, while scrolling
H2            =     $2C           ; where HLINE ends
V2            =     $2D           ; where VLINE ends
MASK          =     $2E           ; the half of a byte that PLOT changes
LENGTH        =     $2F           ; an instruction's size, less one
COLOR         =     $30           ; the lo-res colour, in both nibbles
MODE          =     $31           ; the * prompt's pending . : + or -
INVFLG        =     $32           ; $FF normal, $7F flashing, $3F inverse
PROMPT        =     $33           ; the character that GETLN shows
YSAV          =     $34           ; the * prompt's place in its line
CSW           =     $36           ; the routine that COUT calls
KSW           =     $38           ; the routine that RDKEY calls
PCADDR        =     $3A           ; the address to list or run, or of a BRK
A1            =     $3C           ; start of a range
A2            =     $3E           ; end of a range
A3            =     $40           ; where the * prompt stores next
A4            =     $42           ; destination
BANKS         =     $44           ; the memory switches at a BRK
ACC           =     $45           ; saved A,
XREG          =     $46           ; X,
YREG          =     $47           ; Y,
STATUS        =     $48           ; P
SPNT          =     $49           ; and S
RND           =     $4E           ; counts while waiting for a key

* Pages 1 to 3

STACK         =     $0100
INBUF         =     $0200         ; the line that GETLN reads
XFERADDR      =     $03ED         ; where XFER goes
BRKV          =     $03F0         ; where BRK goes
SOFTEV        =     $03F2         ; where reset goes,
PWREDUP       =     $03F4         ; if this is SOFTEV+1 EOR $A5
USRADR        =     $03F8         ; a JMP for the * prompt's Control-Y
NMILOC        =     $03FB         ; a JMP for NMI
IRQLOC        =     $03FE         ; where IRQ goes
TEXTPAGE      =     $0400

* Bytes of the text page that are not shown

VMODE         =     $04FB         ; %01xxxxxx while slot 3's firmware is on
OURCH         =     $057B         ; cursor column in 80 columns
OURCV         =     $05FB         ; cursor row, as slot 3 last left it
SCRATCH       =     $077B
MSLOT         =     $07F8         ; $Cn of the slot that was booted

* Soft switches

KBD           =     $C000
CLR80STORE    =     $C000
SET80STORE    =     $C001
RDMAINRAM     =     $C002
RDCARDRAM     =     $C003
WRMAINRAM     =     $C004
WRCARDRAM     =     $C005
SETSLOTCX     =     $C006
SETINTCX      =     $C007
SETSTDZP      =     $C008
SETALTZP      =     $C009
SETINTC3      =     $C00A
CLR80COL      =     $C00C
SET80COL      =     $C00D
CLRALTCHAR    =     $C00E
SETALTCHAR    =     $C00F
KBDSTRB       =     $C010
RDLCBNK2      =     $C011
RDLCRAM       =     $C012
RDRAMRD       =     $C013
RDRAMWRT      =     $C014
RDCXROM       =     $C015
RDALTZP       =     $C016
RD80STORE     =     $C018
RDTEXT        =     $C01A
RDPAGE2       =     $C01C
RD80COL       =     $C01F
SPKR          =     $C030
TXTCLR        =     $C050
TXTSET        =     $C051
MIXCLR        =     $C052
MIXSET        =     $C053
TXTPAGE1      =     $C054
TXTPAGE2      =     $C055
SETLORES      =     $C056
SETHIRES      =     $C057
CLRAN0        =     $C058
CLRAN1        =     $C05A
SETAN2        =     $C05D
SETAN3        =     $C05F         ; turns double hi-res off
OPENAPPLE     =     $C061
PADDL0        =     $C064
PTRIG         =     $C070
CLRROM        =     $CFFF         ; releases $C800-$CFFF

* Storing to these chooses what $D000-$FFFF reads, and leaves the
* language card's write protection as it was.

LCROM         =     $C081
LCBANK2       =     $C083
LCBANK1       =     $C08B

* Characters, with the high bit set as the keyboard gives them

K_BREAK       =     $83           ; Control-C
K_BELL        =     $87
K_LEFT        =     $88
K_DOWN        =     $8A
K_UP          =     $8B
K_RETURN      =     $8D
K_PAUSE       =     $93           ; Control-S
K_RIGHT       =     $95
K_CANCEL      =     $98           ; Control-X
K_ESCAPE      =     $9B
K_SPACE       =     $A0
K_DELETE      =     $FF
