// Thinks of the number in the case's input, from 1 to 100, and answers up to seven guesses.
#include <stdio.h>

enum {
    GUESSES = 7,
    ACCEPT = 42,
    REJECT = 43,
};

static int reject(const char *folder, const char *reason)
{
    char path[4096];
    snprintf(path, sizeof path, "%steammessage.txt", folder);
    FILE *message = fopen(path, "w");
    return message && fputs(reason, message) >= 0 && fclose(message) == 0 ? REJECT : 1;
}

int main(int argc, char **argv)
{
    int secret, guess;
    FILE *input = argc > 3 ? fopen(argv[1], "r") : NULL;
    if (!input || fscanf(input, "%d", &secret) != 1)
        return 1;
    for (int turn = 0; turn < GUESSES; turn++) {
        if (scanf("%9d", &guess) != 1)
            return reject(argv[3], "The program should print a guess here.");
        puts(guess < secret ? "higher" : guess > secret ? "lower" : "right");
        fflush(stdout);
        if (guess == secret)
            return ACCEPT;
    }
    return reject(argv[3], "Seven guesses are enough, if each halves the range.");
}
