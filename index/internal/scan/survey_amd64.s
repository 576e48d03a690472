#include "go_asm.h"
#include "textflag.h"
#include "idbytes_amd64.h"

DATA surveyed<>+0(SB)/8, $"\n\x1b[m pod"
GLOBL surveyed<>(SB), RODATA|NOPTR, $8

#define POD_WORDS (Survey_Landmarks+Landmarks_PodWords)
#define ID_RUNS (Survey_Landmarks+Landmarks_IDRuns)

// A list is written without a branch on what was found: a place is always stored, and the
// list's end moves past it only if it is real. So the processor has nothing to guess wrong.

// CLASSIFY looks at the 32 bytes at CX+offset. It leaves masks of their newlines and of the places where
// "pod" starts, and adds their odd places to Y15.
#define CLASSIFY(offset, newlines, pods) \
	VMOVDQU   offset(SI)(CX*1), Y4           \
	VPCMPEQB  Y4, Y7, Y5                     \
	VPMOVMSKB Y5, newlines                   \
	VPOR      Y4, Y11, Y5                    \
	VPCMPEQB  Y5, Y12, Y5                    \
	VPOR      (offset+1)(SI)(CX*1), Y11, Y6  \
	VPCMPEQB  Y6, Y13, Y6                    \
	VPAND     Y5, Y6, Y5                     \
	VPOR      (offset+2)(SI)(CX*1), Y11, Y6  \
	VPCMPEQB  Y6, Y14, Y6                    \
	VPAND     Y5, Y6, Y5                     \
	VPMOVMSKB Y5, pods                       \
	VPCMPEQB  (offset+2)(SI)(CX*1), Y10, Y5  \
	VPCMPEQB  (offset+3)(SI)(CX*1), Y10, Y6  \
	VPOR      Y5, Y6, Y5                     \
	VPCMPEQB  Y4, Y9, Y6                     \
	VPAND     Y5, Y6, Y5                     \
	VPOR      Y5, Y15, Y15                   \
	VPXOR     Y4, Y8, Y6                     \
	VPMINUB   Y4, Y6, Y6                     \
	VPCMPEQB  Y6, Y3, Y6                     \
	VPOR      Y6, Y15, Y15

// RUN lists the run of ID bytes from R8, if it ends within the 32 bytes in Y4 and is long enough.
// A run of 32 cannot lie inside a vector that has another byte, so no other needs measuring.
#define RUN(offset) \
	OTHERS_OF_Y4                      \
	TZCNTL  BX, AX                    \
	LEAQ    offset(CX)(AX*1), AX      \
	MOVQ    R8, (R11)                 \
	MOVQ    AX, 8(R11)                \
	LZCNTL  BX, BX                    \
	CMOVQCS R8, AX                    \
	NOTQ    BX                        \
	LEAQ    (offset+33)(CX)(BX*1), BX \
	CMOVQCS R8, BX                    \
	SUBQ    R8, AX                    \
	MOVQ    BX, R8                    \
	LEAQ    16(R11), BX               \
	CMPQ    AX, $32                   \
	CMOVQGE BX, R11

// LIST lists the lowest bit of a mask of the 64 bytes at CX, and clears it. The zero flag says that none is left.
#define LIST(mask, end) \
	TZCNTQ  mask, AX     \
	LEAQ    8(end), BX   \
	LEAQ    (CX)(AX*1), AX \
	MOVQ    AX, (end)    \
	CMOVQCC BX, end      \
	BLSRQ   mask, mask

// END_OF points at the end of a slice in s, and SET_END moves its end there.
#define END_OF(slice, shift, end) \
	MOVQ (slice+8)(DI), end \
	SHLQ $shift, end        \
	ADDQ slice(DI), end

#define SET_END(slice, shift, end) \
	SUBQ slice(DI), end \
	SHRQ $shift, end    \
	MOVQ end, (slice+8)(DI)

// func surveyAVX2(s *Survey, from, to int) (odd bool)
TEXT ·surveyAVX2(SB), NOSPLIT, $0-25
	MOVQ s+0(FP), DI
	MOVQ from+8(FP), CX
	MOVQ to+16(FP), DX
	MOVQ Survey_data(DI), SI
	MOVQ Survey_runStart(DI), R8
	END_OF(Survey_Newlines, 3, R9)
	END_OF(POD_WORDS, 3, R10)
	END_OF(ID_RUNS, 4, R11)
	LOAD_ID_TABLES
	VPBROADCASTB surveyed<>+0(SB), Y7
	VPBROADCASTB surveyed<>+1(SB), Y8
	VPBROADCASTB surveyed<>+2(SB), Y9
	VPBROADCASTB surveyed<>+3(SB), Y10
	VPBROADCASTB surveyed<>+4(SB), Y11
	VPBROADCASTB surveyed<>+5(SB), Y12
	VPBROADCASTB surveyed<>+6(SB), Y13
	VPBROADCASTB surveyed<>+7(SB), Y14
	VPXOR        Y15, Y15, Y15

loop:
	PREFETCHT0 2048(SI)(CX*1)
	CLASSIFY(0, R12, R13)
	RUN(0)
	CLASSIFY(32, AX, BX)
	SHLQ $32, AX
	SHLQ $32, BX
	ORQ  AX, R12
	ORQ  BX, R13
	RUN(32)

newline:
	LIST(R12, R9)
	JNZ newline

pod:
	LIST(R13, R10)
	JNZ  pod
	ADDQ $64, CX
	CMPQ CX, DX
	JLT  loop

	MOVQ R8, Survey_runStart(DI)
	SET_END(Survey_Newlines, 3, R9)
	SET_END(POD_WORDS, 3, R10)
	SET_END(ID_RUNS, 4, R11)
	VPTEST Y15, Y15
	SETNE  odd+24(FP)
	VZEROUPPER
	RET
