/* Uses the interface as a harness would. Its argument is datasets/solved.csv. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "ninefold.h"

#define CHECK(condition) \
    if (!(condition)) return fprintf(stderr, "line %d: %s\n", __LINE__, #condition), 1

/* Several of the library's own batches, and a part of one. */
enum { COUNT = 5000, STRIDE = 82 };

static char puzzles[COUNT][STRIDE], solutions[COUNT][STRIDE];
static ninefold_result results[COUNT];

/* It has four solutions. */
static const char *const OPEN =
    "..................928157634219546378483279516576381942195762483832495761647813259";

/* Counts far enough to use threads: here, then in a child, and so on for `forks` generations. */
static int count_and_fork(int forks) {
    char empty[81];
    memset(empty, '.', sizeof empty);
    CHECK(ninefold_count(empty, 200000) == 200000);
    CHECK(ninefold_count(OPEN, 2) == 2 && ninefold_count(puzzles[0], 9) == 1);
    if (forks == 0) return 0;
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(count_and_fork(forks - 1));
    }
    int status;
    CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
    return 0;
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    CHECK(file && fscanf(file, "%*[^\n]") == 0);
    int rows = 0;
    while (rows < COUNT &&
           fscanf(file, "%*[^,],%81[0-9.],%81[0-9]", puzzles[rows], solutions[rows]) == 2) {
        rows++;
    }
    CHECK(fclose(file) == 0 && rows >= 10);
    for (int index = rows; index < COUNT; index++) {
        memcpy(puzzles[index], puzzles[index % rows], STRIDE);
    }

    ninefold_result one;
    for (int index = 0; index < rows; index++) {
        CHECK(ninefold_solve(puzzles[index], NINEFOLD_UNIQUENESS, &one) == NINEFOLD_UNIQUE);
        CHECK(one.status == NINEFOLD_UNIQUE && strcmp(one.solution, solutions[index]) == 0);
    }
    CHECK(ninefold_solve(OPEN, NINEFOLD_UNIQUENESS, &one) == NINEFOLD_MULTIPLE && one.guesses > 0);
    CHECK(ninefold_solve(OPEN, NINEFOLD_FIRST_SOLUTION, NULL) == NINEFOLD_SOLVED);
    CHECK(ninefold_solve("123", NINEFOLD_UNIQUENESS, &one) == NINEFOLD_MALFORMED);
    CHECK(one.solution[0] == '\0');
    CHECK(ninefold_solve(NULL, NINEFOLD_UNIQUENESS, &one) == NINEFOLD_ERROR);
    CHECK(ninefold_solve(OPEN, 7, &one) == NINEFOLD_ERROR);

    enum { MALFORMED = 2100, CONFLICT, UNSOLVABLE };
    puzzles[MALFORMED][40] = '?';
    memcpy(puzzles[CONFLICT], "11", 2);
    memset(puzzles[UNSOLVABLE], '.', 81);
    memcpy(puzzles[UNSOLVABLE], "12345678.........9", 18);
    CHECK(ninefold_solve_batch((char *)puzzles, COUNT, STRIDE, NINEFOLD_UNIQUENESS, results) == 0);
    for (int index = 0; index < COUNT; index++) {
        int status = index == MALFORMED    ? NINEFOLD_MALFORMED
                     : index == CONFLICT   ? NINEFOLD_CONFLICT
                     : index == UNSOLVABLE ? NINEFOLD_UNSOLVABLE
                                           : NINEFOLD_UNIQUE;
        const char *solution = status == NINEFOLD_UNIQUE ? solutions[index % rows] : "";
        CHECK(results[index].status == status && strcmp(results[index].solution, solution) == 0);
    }
    CHECK(ninefold_solve_batch(NULL, 0, STRIDE, NINEFOLD_UNIQUENESS, NULL) == 0);
    CHECK(ninefold_solve_batch(OPEN, 1, 80, NINEFOLD_UNIQUENESS, results) == NINEFOLD_ERROR);
    CHECK(ninefold_solve_batch(OPEN, 1, 81, NINEFOLD_UNIQUENESS, NULL) == NINEFOLD_ERROR);

    CHECK(ninefold_count(OPEN, INT64_MAX) == 4 && ninefold_count(OPEN, 3) == 3);
    CHECK(ninefold_count(puzzles[UNSOLVABLE], 10) == 0);
    CHECK(ninefold_count("", 10) == NINEFOLD_MALFORMED && ninefold_count(OPEN, -1) == NINEFOLD_ERROR);
    return count_and_fork(2);
}
