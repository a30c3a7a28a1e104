* Five-byte floating point, with Applesoft's published entry points.
*
* In memory a number is an exponent and four bytes of mantissa, the
* highest first. Its size is mantissa / 2^32 * 2^(exponent - 128), or 0
* if the exponent is 0. The mantissa's top bit is always 1, so the sign
* is kept in its place.
*
* The routines work on FAC and ARG, where that bit is restored and the
* sign is bit 7 of a sixth byte. FACEXT holds eight more bits of FAC,
* which are rounded off when it is stored.
*
* Programs print their results to the last bit, so these routines round
* as Applesoft was measured to, even where that is not the best way.
* Unless a module says otherwise, they destroy A, X, Y, ARG and INDEX.

FP_ARGEXT     =     $92           ; like FACEXT, while adding

* Points Y (high) and A (low) at the number ]1, and calls ]2.

WITH          MAC
              LDY   #>]1
              LDA   #<]1
              JSR   ]2
              <<<

              PUT   float/MOVE
              PUT   float/NORMALIZE
              PUT   float/ADD
              PUT   float/MULTIPLY
              PUT   float/SIGN
              PUT   float/INTEGER
              PUT   float/READ
              PUT   float/WRITE
              PUT   float/SERIES
              PUT   float/POWERS
              PUT   float/TRIG
              PUT   float/RANDOM
              PUT   float/CONSTANTS
