#!/usr/bin/env bash
# Reproduces the README's headline table with the scoring tool and the development text.
#   benchmarks/headline.sh SHARED [product] [float32] [network] [ngram] [libime]
# SHARED holds corpus/ and tools/. For libime, set LIBIME to the command that starts its driver.
set -euo pipefail
here=$(dirname "$0")
shared=$1
shift
score() {
    local language=$1
    shift
    python "$shared/tools/typist.py" "$language" "$shared/corpus/$language"/dev/*.txt "$@"
}

for engine in "${@:-product}"; do
    echo "== $engine"
    case $engine in
    product)
        score zh -- python -m ime suggest --language zh --stream --no-personal
        score zh --only slips -- python -m ime suggest --language zh --stream --no-personal
        score hi --pairs "$shared/corpus/hi/translit/dakshina_dev.tsv" \
            --chat "$shared/corpus/hi/translit/chat_hinglishnorm_dev.tsv.xz" \
            -- python -m ime suggest --language hi --stream --no-personal
        for language in zh hi; do
            score $language --only popup \
                -- python -m ime suggest --language $language --stream --no-personal
        done
        ;;
    float32)
        for language in zh hi; do
            score $language --only next \
                -- python "$here/float32.py" suggest --language $language --stream --no-personal
        done
        ;;
    network) score zh --only next -- python "$here/network_alone.py" ;;
    ngram)
        peer=$shared/tools/peers/kneser_ney.py
        folder=$(mktemp -d)
        for language in zh hi; do
            python "$peer" train $language "$folder/model.npz" "$shared/corpus/$language"/train/*
            score $language --only next -- python "$peer" serve $language "$folder/model.npz"
        done
        rm -r "$folder"
        ;;
    libime) score zh -- python "$shared/tools/peers/libime.py" ${LIBIME:?} ;;
    *) echo "Unknown engine: $engine" >&2 && exit 2 ;;
    esac
done
