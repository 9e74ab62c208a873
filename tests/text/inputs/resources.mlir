// The sections at the end of a file.
"t.a"() {r = dense_resource<blob> : tensor<1xi32>} : () -> ()
{-#
  dialect_resources: { builtin: { blob: "0x0400000001000000", unused: "0x0400000002000000" } },
  external_resources: { tool: { flag: true, text: "kept" } }
#-}
