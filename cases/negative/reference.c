// Writes the negative of a grey picture in the PGM format.
#include <stdio.h>

int main(int argc, char **argv)
{
    int width, height;
    FILE *in = argc == 3 ? fopen(argv[1], "rb") : NULL;
    if (!in || fscanf(in, "P5 %d %d 255%*c", &width, &height) != 2) {
        printf("Usage: %s IN OUT\n", argv[0]);
        return 1;
    }
    FILE *out = fopen(argv[2], "wb");
    if (!out)
        return 1;
    fprintf(out, "P5 %d %d 255\n", width, height);
    for (int pixel; (pixel = getc(in)) != EOF;)
        putc(255 - pixel, out);
    return fclose(out) != 0;
}
