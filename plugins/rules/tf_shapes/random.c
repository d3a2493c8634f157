// Random numbers.

#include "plugins/rules/tf_shapes/families.h"

static const HolmInferRule RULES[] = {
    {"ParameterizedTruncatedNormal RandomStandardNormal RandomUniform "
     "StatelessRandomGammaV3 StatelessRandomNormalV2 "
     "StatelessRandomUniformFullIntV2 "
     "StatelessRandomUniformIntV2 StatelessRandomUniformV2 "
     "StatelessTruncatedNormalV2 TruncatedNormal",
     .pattern = "*->$0"},
    {"RandomUniformInt", .pattern = "*,,->$0"},
    {"StatelessParameterizedTruncatedNormal StatelessRandomBinomial "
     "StatelessRandomGammaV2 StatelessRandomNormal "
     "StatelessRandomPoisson StatelessRandomUniform "
     "StatelessRandomUniformFullInt StatelessRandomUniformInt "
     "StatelessTruncatedNormal",
     .pattern = "*,2->$0"},
    {"StatefulRandomBinomial StatefulStandardNormalV2 StatefulTruncatedNormal "
     "StatefulUniform "
     "StatefulUniformFullInt StatefulUniformInt",
     .pattern = "*->$2"},
    {"RandomGamma RandomPoisson RandomPoissonV2", .pattern = "*,S->$0S"},
    {"Multinomial StatelessMultinomial", .pattern = "b_,->b#1"},
    {"RandomShuffle StatelessShuffle", .pattern = "S->S"},
    {"StatelessRandomGetKeyCounter", .pattern = "2->1,2"},
    {"StatelessRandomGetKeyCounterAlg", .pattern = "2->1,2,"},
    {"StatelessRandomGetAlg", .pattern = "*->"},
    {"RngReadAndSkip", .pattern = "*->3"},
    {"AllCandidateSampler FixedUnigramCandidateSampler "
     "LearnedUnigramCandidateSampler LogUniformCandidateSampler "
     "UniformCandidateSampler",
     .pattern = "b_->{num_sampled},b{num_true},{num_sampled}"},
    {"ComputeAccidentalHits", .pattern = "__,_->_,_,_"},
};

const HolmRows RANDOM_RULES = HOLM_ROWS(RULES);
