/* ninefold: solving 9x9 Sudoku from C.
 *
 * A puzzle is 81 characters in reading order: '1' to '9', and '.' or '0' for a blank. It needs no
 * terminator. Any thread may call any function; each keeps its own working memory.
 */
#ifndef NINEFOLD_H
#define NINEFOLD_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Verdicts. */
enum {
    NINEFOLD_UNIQUE = 0,     /* It has exactly one solution. */
    NINEFOLD_MULTIPLE = 1,   /* It has two or more. */
    NINEFOLD_SOLVED = 2,     /* It has one, and no second was looked for. */
    NINEFOLD_UNSOLVABLE = 3, /* It has none, though its givens obey the rules. */
    NINEFOLD_CONFLICT = 4,   /* Two equal givens share a row, a column or a box. */
    NINEFOLD_MALFORMED = -1, /* It is not 81 cells. */
    NINEFOLD_ERROR = -2      /* An argument is null or out of range, or ninefold has a bug. */
};

/* Goals. */
enum {
    NINEFOLD_UNIQUENESS = 0,    /* Look for a second solution. */
    NINEFOLD_FIRST_SOLUTION = 1 /* Stop at the first. */
};

typedef struct {
    uint64_t guesses;  /* The branch points of the search. They may change between releases. */
    int32_t status;    /* The verdict. */
    char solution[84]; /* 81 digits and a terminator, or an empty string if there is none. */
} ninefold_result;

/* Solves one puzzle and returns its verdict. `result` may be null. A shorter string is malformed. */
int32_t ninefold_solve(const char *puzzle, int32_t goal, ninefold_result *result);

/* Solves `count` puzzles on this thread, several times as fast as one by one. Each starts `stride`
 * bytes after the last, at least 81: for the lines of a file, 82. Returns 0, or NINEFOLD_ERROR. */
int32_t ninefold_solve_batch(const char *puzzles, size_t count, size_t stride, int32_t goal,
                             ninefold_result *results);

/* The number of solutions, or `limit` if there are more; else NINEFOLD_MALFORMED or NINEFOLD_ERROR.
 * A large count uses every core, unless the environment sets RAYON_NUM_THREADS. It also works
 * after a fork. */
int64_t ninefold_count(const char *puzzle, int64_t limit);

#ifdef __cplusplus
}
#endif

#endif
