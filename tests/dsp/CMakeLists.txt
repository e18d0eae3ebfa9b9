throng_add_test(dsp
  SOURCES dynamics_test.cpp envelope_test.cpp resampler_test.cpp timeline_test.cpp
  LIBRARIES throng_deps::samplerate)
