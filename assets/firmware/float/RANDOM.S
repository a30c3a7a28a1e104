* FN_RND is BASIC's RND. With FAC above 0 it gives the next number from
* RNDSEED, at 0 the last one again, and below 0 it starts a sequence
* that FAC decides. The sequences are Applesoft's: the seed is scaled,
* and the highest and lowest bytes of its mantissa change places.
* RNDNEXT gives the next number whatever FAC is.

              SECTION
FN_RND        ENTRY $EFAE
              JSR   SIGN
              BMI   RND_MIX
              BNE   RNDNEXT
              LDY   #>RNDSEED
              LDA   #<RNDSEED
              JMP   MOVFM
RNDNEXT       ENTRY $EFB4
              WITH  RNDSEED;MOVFM
              WITH  RND_FACTOR;FMULT
              WITH  RND_OFFSET;FADD
RND_MIX       STZ   FACSIGN
              LDX   FAC
              STX   FACEXT
              LDX   #$80
              STX   FAC
              LDX   FAC+1
              LDY   FAC+4
              STY   FAC+1
              STX   FAC+4
              JSR   NORMALIZE
              LDX   #RNDSEED
              JMP   MOVML

              SECTION
RND_FACTOR    HEX   9835447A68    ; 11,879,546.4
              SECTION
RND_OFFSET    HEX   6828B14620    ; 3.92767774E-8
