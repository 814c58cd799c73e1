/* Crashes in the way that its argument names. */
#include <stdlib.h>
#include <string.h>

void store_price(int *slot) {
    *slot = 42;
}

int read_refund(int *slot) {
    return *slot;
}

int main(int argc, char **argv) {
    if (!strcmp(argv[1], "price")) store_price((int *)16);
    if (!strcmp(argv[1], "refund")) return read_refund((int *)32);
    abort();
}
