* DYNAMOLE.DATA: the art, caves and music, and where they all go.
* A file of the same name beside a copy of DYNAMOLE.S takes the
* place of any of them.

WORLD_TILES DA GARDEN,MINE,ICE,LAVA
CAVE_MAPS DA   CAVE1,CAVE2,CAVE3,CAVE4,CAVE5,CAVE6
          DA   CAVE7,CAVE8,CAVE9,CAVE10,CAVE11,CAVE12

* What stands still, or moves only up and down, needs one shift.

MOLE      CONVERT sprite,dynamole-mole.png,frame=7x16,shifts=1
MOLE_WALK CONVERT sprite,dynamole-walk.png,frame=7x16,walk,mirror
PUFFS     CONVERT sprite,dynamole-puff.png,frame=7x16,shifts=1

TITLE_TUNE CONVERT music,dynamole-title.txt
DIG_TUNE  CONVERT music,dynamole-dig.txt
DEEP_TUNE CONVERT music,dynamole-deep.txt
WON_TUNE  CONVERT music,dynamole-won.txt
LOST_TUNE CONVERT music,dynamole-lost.txt

          DUM  *
TILES     DS   GARDEN_SIZE
MAP       DS   2            ;Its width and height
CELLS     DS   CELL_COUNT
DUE       DS   CELL_COUNT   ;The picture in which to wake it
HOLDS     DS   CELL_COUNT   ;A fuse, a fire's reach, or a rock's prize
HEADING   DS   CELL_COUNT   ;Of a fire
          ERR  \$C000
          DEND

SAVED     PART MAIN,$0800
BEST      DA   0            ;In tens

          PART MAIN,$0802
MONSTERS  CONVERT sprite,dynamole-monsters.png,frame=7x16
          ERR  \$2000

          PART MAIN,$D000
TITLE_PICTURE CONVERT picture,dynamole-title.png,colour

* Between the library's copy and the backdrop.

          PART AUX,DH_END
GARDEN    CONVERT tiles,dynamole-garden.png,tile=7x16,packed
MINE      CONVERT tiles,dynamole-mine.png,tile=7x16,packed
ICE       CONVERT tiles,dynamole-ice.png,tile=7x16,packed
LAVA      CONVERT tiles,dynamole-lava.png,tile=7x16,packed

CAVE1     CONVERT map,dynamole-cave1.tmx,tiles=dynamole-garden.png,packed
CAVE2     CONVERT map,dynamole-cave2.tmx,tiles=dynamole-garden.png,packed
CAVE3     CONVERT map,dynamole-cave3.tmx,tiles=dynamole-garden.png,packed
CAVE4     CONVERT map,dynamole-cave4.tmx,tiles=dynamole-mine.png,packed
CAVE5     CONVERT map,dynamole-cave5.tmx,tiles=dynamole-mine.png,packed
CAVE6     CONVERT map,dynamole-cave6.tmx,tiles=dynamole-mine.png,packed
CAVE7     CONVERT map,dynamole-cave7.tmx,tiles=dynamole-ice.png,packed
CAVE8     CONVERT map,dynamole-cave8.tmx,tiles=dynamole-ice.png,packed
CAVE9     CONVERT map,dynamole-cave9.tmx,tiles=dynamole-ice.png,packed
CAVE10    CONVERT map,dynamole-cave10.tmx,tiles=dynamole-lava.png,packed
CAVE11    CONVERT map,dynamole-cave11.tmx,tiles=dynamole-lava.png,packed
CAVE12    CONVERT map,dynamole-cave12.tmx,tiles=dynamole-lava.png,packed
