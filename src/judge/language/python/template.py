import sys


def main() -> None:
    words = sys.stdin.readline().split()

    print("not solved yet for", *words)


main()
