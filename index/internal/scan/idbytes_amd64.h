// A byte is an ID byte when the entries for its two nibbles share a bit: 1 is '-', 2 a digit, 4 '_', 8 a to f.
DATA lowNibble<>+0(SB)/8, $0x020a0a0a0a0a0a02
DATA lowNibble<>+8(SB)/8, $0x0400010000000202
GLOBL lowNibble<>(SB), RODATA|NOPTR, $16
DATA highNibble<>+0(SB)/8, $0x0008040002010000
DATA highNibble<>+8(SB)/8, $0
GLOBL highNibble<>(SB), RODATA|NOPTR, $16
DATA nibbleMask<>+0(SB)/1, $0x0f
GLOBL nibbleMask<>(SB), RODATA|NOPTR, $1

// LOAD_ID_TABLES fills Y0 to Y2 for OTHERS_OF_Y4, and Y3 with zeros.
#define LOAD_ID_TABLES \
	VBROADCASTI128 lowNibble<>(SB), Y0  \
	VBROADCASTI128 highNibble<>(SB), Y1 \
	VPBROADCASTB   nibbleMask<>(SB), Y2 \
	VPXOR          Y3, Y3, Y3

// OTHERS_OF_Y4 sets a bit of BX for each byte of Y4 that is not an ID byte. It spoils Y4 and Y5.
#define OTHERS_OF_Y4 \
	VPSRLW    $4, Y4, Y5 \
	VPAND     Y2, Y5, Y5 \
	VPSHUFB   Y4, Y0, Y4 \
	VPSHUFB   Y5, Y1, Y5 \
	VPAND     Y4, Y5, Y4 \
	VPCMPEQB  Y4, Y3, Y4 \
	VPMOVMSKB Y4, BX
