#include "troupe/cli/program_main.hpp"

int main(int argc, char** argv) {
    return troupe::program_main(argc, argv);
}
