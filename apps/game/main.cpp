#include "troupe/launcher/game_main.hpp"

int main(int argc, char** argv) {
    return troupe::game_main(argc, argv);
}
